//! The manual's and the help's examples, and the completions.

use std::fs;

use crate::run;

/// The names under `Commands:` in a help text.
fn subcommands(help: &str) -> impl Iterator<Item = &str> {
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = list.map_while(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help")
}

/// Checks the help of `path` and of every command below it, and returns how many those are.
fn check_help(path: &[&str]) -> usize {
    let help = run(&[path, &["--help"]].concat(), "").stdout;
    let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
    assert!(examples.contains(&format!("touchmove {}", path.join(" "))), "{help}");
    1 + subcommands(&help).map(|name| check_help(&[path, &[name]].concat())).sum::<usize>()
}

#[test]
fn every_command_has_an_example_in_its_help() {
    assert_eq!(check_help(&[]), 14);
}

#[test]
fn each_shell_is_told_of_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&["completions", shell], "").stdout;
        assert!(["convert", "divide", "variant"].iter().all(|it| script.contains(it)), "{shell}");
    }
}

/// Each `$ touchmove` or `$ echo "..." | touchmove` of a page, with its input and its output.
fn transcripts(page: &str) -> impl Iterator<Item = (Vec<String>, String, &str)> {
    page.split("\n$ ").skip(1).filter_map(|rest| {
        let (line, output) = rest.split("\n```").next()?.split_once('\n')?;
        let (input, line) = line.split_once(" | ").unwrap_or(("echo ''", line));
        let arguments = shlex::split(line.strip_prefix("touchmove ")?)?;
        Some((arguments, shlex::split(input)?.pop()?, output))
    })
}

#[test]
fn the_manuals_transcripts_are_what_the_binary_prints() {
    let mut checked = 0;
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
        let page = fs::read_to_string(file.unwrap().path()).unwrap().replace('\r', "");
        // Those of `diff` need an engine with a bug, and are checked with the toolbox.
        for (arguments, input, output) in transcripts(&page).filter(|it| it.0[0] != "diff") {
            let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
            assert_eq!(run(&arguments, input).stdout.trim_end(), output, "{arguments:?}");
            checked += 1;
        }
    }
    assert!(checked >= 4, "{checked}");
}
