//! The manual's and the help's examples, and the completions.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::run;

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
    assert_eq!(check_help(&[]), 16);
}

#[test]
fn each_shell_is_told_of_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&["completions", shell], "").stdout;
        assert!(["convert", "divide", "variant"].iter().all(|it| script.contains(it)), "{shell}");
    }
}

/// The README and each page of the manual, with its path.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_dir(root.join("docs")).unwrap().map(|file| file.unwrap().path());
    let paths = manual.chain([root.join("README.md")]).filter(|it| it.extension().unwrap() == "md");
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.matches(|it: char| it.is_alphanumeric() || it == '-').collect()
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let text = fs::read(target).unwrap_or_else(|_| panic!("{path:?}: {link}"));
            let text = String::from_utf8_lossy(&text);
            let mut headings = text.lines().filter(|line| line.starts_with('#')).map(anchor);
            assert!(heading.is_empty() || headings.any(|it| it == heading), "{path:?}: {link}");
        }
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
    for (_, page) in pages() {
        // Those of `diff` need an engine with a bug, and are checked with the toolbox.
        for (arguments, input, output) in transcripts(&page).filter(|it| it.0[0] != "diff") {
            let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
            assert_eq!(run(&arguments, input).stdout.trim_end(), output, "{arguments:?}");
            checked += 1;
        }
    }
    assert!(checked >= 4, "{checked}");
}
