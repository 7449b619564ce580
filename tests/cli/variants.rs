use serde_json::json;

use super::run;

const FILE: &str = "tests/fixtures/variant-v1.toml";

#[test]
fn perft_and_suite_count_under_the_chosen_rules() {
    let counted = run(&["perft", "5", "--variant", "knightmate", "--hash", "4"], "");
    assert_eq!(counted.stdout, "Nodes searched: 3249033\n");
    let fen = "2k5/8/8/8/8/8/8/4K3[Qn] w - -";
    let divided =
        run(&["perft", "2", "--variant", "Crazyhouse", "--fen", fen, "--divide", "--json"], "");
    assert_eq!(
        (&divided.json()["nodes"], &divided.json()["moves"]["Q@b8"]),
        (&json!("3083"), &json!("2"))
    );

    let suite = "4k3/8/8/8/8/8/8/4K3 w - - 3+0 0 1 ;D1 0\nid castles-960\nepd 4k3/8/8/8/8/8/8/6KR w K - +0+0\nperft 1 12";
    let checked = run(&["suite", "-", "--variant", "3check", "--json"], suite);
    assert_eq!((checked.status, &checked.json()["passed"]), (0, &json!(2)), "{checked:?}");
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let bad = folder.path().join("bad.toml");
    std::fs::write(&bad, "name = 'bad'\n\nroyal = 'Z'\n").unwrap();
    for (arguments, cause) in [
        (&["perft", "1", "--variant", "shogi"][..], "one of chess, 3check"),
        (&["perft", "1", "--variant", "missing.toml"], "missing.toml"),
        (&["perft", "1", "--variant", bad.to_str().unwrap()], "bad.toml:3: the royal piece 'Z'"),
        (&["perft", "1", "--variant", "atomic", "--stats"], "--stats is only for standard"),
        (
            &["perft", "1", "--variant", "antichess", "--chess960", "--start", "0"],
            "no Chess960 start",
        ),
        (&["units", "split", "3", "--variant", "atomic"], "only for standard"),
    ] {
        let refused = run(arguments, "");
        assert!(refused.status == 2 && refused.stderr.contains(cause), "{refused:?}");
    }
}

#[test]
fn status_reports_a_variant_s_endings_and_reasons() {
    let queries = "startpos moves e3 b5 Nf3\n8/8/8/8/8/8/1p6/B7 w - - moves Bxb2\n";
    let answered = run(&["status", "-", "--json", "--variant", "antichess"], queries);
    let answers: Vec<serde_json::Value> =
        answered.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(answers[0]["error"]["reason"], "compulsory_capture");
    assert_eq!(
        answers[1]["outcome"],
        json!({ "result": "0-1", "winner": "black", "reason": "immobility" })
    );
}

#[test]
fn uci_plays_the_variant_of_its_option_or_its_command_line() {
    let input = "uci\nsetoption name UCI_Variant value horde\ngo perft 2\n\
                 setoption name UCI_Variant value crazyhouse\n\
                 position fen 6k1/8/8/8/8/8/5PPP/r5K1[N] w - - moves\ngo searchmoves N@f1\n\
                 setoption name UCI_Variant value nightrider-hill\nd\nsetoption name UCI_Variant value go\n";
    let output = run(&["--variant", FILE], input).stdout;
    for expected in [
        "option name UCI_Variant type combo default nightrider-hill var chess var 3check",
        "Nodes searched: 128\n",
        "bestmove N@f1\n",
        "RSBAKBSR w KQkq - 5+5 0 1\n",
        "there is no variant \"go\"",
    ] {
        assert!(output.contains(expected), "{expected}: {output}");
    }
}

#[test]
fn diff_finds_where_an_engine_plays_other_rules() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs] = ["ARBN", "ARB"].map(|promotions| {
        let file = folder.path().join(format!("{promotions}.toml"));
        std::fs::write(&file, format!("name = 'x'\nbase = 'amazon'\npromotions = '{promotions}'"))
            .unwrap();
        file.to_str().unwrap().to_owned()
    });
    let itself = format!("'{}'", super::binary::words().join("' '"));
    let engine = format!("{itself} --variant '{theirs}'");
    let fen = "4k3/8/P7/8/8/8/8/4K3 w - -";
    let found = run(&["diff", "--variant", &ours, "--engine", &engine, "--fen", fen, "--json"], "");
    assert_eq!((found.status, &found.json()["missing"]), (1, &json!(["a7a8n"])), "{found:?}");

    let agreed =
        run(&["diff", "--variant", "crazyhouse", "--engine", &itself, "--time", "0.4"], "");
    assert!(matches!(agreed.status, 0 | 3) && !agreed.stderr.contains("warning"), "{agreed:?}");

    let unlisted = run(&["diff", "--variant", &ours, "--engine", &itself, "--fen", fen], "");
    assert!(
        unlisted.stderr.contains("warning: the engine does not list UCI_Variant x"),
        "{unlisted:?}"
    );
}

/// The answers to `go perft 1` and to `go` after each name is set.
fn after_names(arguments: &[&str], names: &[&str]) -> Vec<String> {
    let ask =
        |name| format!("setoption name UCI_Variant value {name}\nposition startpos\nperft 1\ngo\n");
    let output = run(arguments, names.iter().map(ask).collect::<String>()).stdout;
    let answers = output.lines().filter(|it| it.starts_with("Nodes") || it.ends_with("(none)"));
    answers.map(String::from).collect()
}

#[test]
fn uci_plays_nothing_in_place_of_a_variant_that_it_lacks() {
    let answers = after_names(&[], &["horde", "shogi", "", "Racing Kings", "5check", "normal"]);
    let none = "bestmove (none)";
    assert_eq!(
        answers,
        ["Nodes searched: 8", none, none, "Nodes searched: 21", none, "Nodes searched: 20"]
    );
}

#[test]
fn uci_knows_the_names_that_guis_send() {
    let names =
        ["standard", "fischerandom", "threeCheck", "kingOfTheHill", "giveaway", "fromPosition"];
    assert_eq!(after_names(&[], &names), ["Nodes searched: 20"; 6]);
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo searchmoves O-O\n";
    let set = |name| format!("setoption name UCI_Variant value {name}\n{castle}");
    let output = run(&[], set("chess960") + &set("chess")).stdout;
    let best: Vec<_> = output.lines().filter_map(|it| it.strip_prefix("bestmove ")).collect();
    assert_eq!(best, ["e1h1", "e1g1"]);
}

#[test]
fn an_offered_variant_waits_to_be_chosen_and_a_default_one_is_announced() {
    let input = "uci\nd\nsetoption name UCI_Variant value nightrider-hill\nd\ngo\n";
    let offered = run(&["--offer-variant", FILE], input).stdout;
    assert!(
        offered.contains("default chess var chess") && offered.contains(" var nightrider-hill ")
    );
    assert!(
        offered.find("RNBQKBNR w") < offered.find("RSBAKBSR w") && offered.contains("RNBQKBNR w")
    );
    let told = |input| run(&["--variant", FILE], input).stdout.matches("not chess").count();
    assert_eq!([told("go\ngo\n"), told("perft 1\n"), told(input)], [1, 0, 0]);
}

#[test]
fn pgn_keeps_a_variant_s_name_as_it_was_spelled() {
    for name in ["3check", "fischerandom", "KOTH", "atomic960", "Regular", "nightrider-hill"] {
        let tag = format!("[Variant \"{name}\"]\n");
        let convert = |text: &str| {
            run(&["pgn", "convert", "-", "--to", "pgn", "--variant", FILE], text).stdout
        };
        let written = convert(&format!("{tag}\n1. e4 *\n"));
        assert!(written.contains(&tag) && convert(&written) == written, "{written}");
    }
}

#[test]
fn pgn_reads_each_game_under_its_own_tag() {
    let games = "[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. @e4 P@e5 *\n\n\
                 [Event \"?\"]\n\n1. e4 *\n\n[Variant \"Nightrider Hill\"]\n\n1. Sxe7 *\n";
    let converted = run(&["pgn", "convert", "-", "--to", "uci"], games);
    assert_eq!(converted.stdout, "e2e4 d7d5 e4d5 d8d5 P@e4 P@e5\ne2e4\n");
    assert!(
        converted.status == 1 && converted.stderr.contains("\"Nightrider Hill\" is not played")
    );
    let checked = run(&["pgn", "check", "-", "--variant", FILE], games);
    assert_eq!(checked.stdout, "games: 3, plies: 8, errors: 0, warnings: 0\n");
}

#[test]
fn play_saves_a_variant_s_game_and_loads_it_with_no_flag() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.json", "game.pgn"] {
        let file = folder.path().join(name).to_str().unwrap().to_owned();
        let played =
            run(&["play", "--variant", "crazyhouse"], format!("e4\nd5\nexd5\nsave {file}\n"));
        assert!(played.stdout.contains("In hand: [P]"), "{played:?}");
        let resumed = run(&["play", "--load", &file], "Qxd5\n@e4\n");
        assert!(resumed.stdout.contains("White plays P@e4."), "{resumed:?}");
    }
}

#[test]
fn a_variant_s_checkpoint_resumes_under_its_own_rules_only() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("checkpoint.jsonl");
    let half = include_str!("../fixtures/checkpoint-v2.jsonl");
    std::fs::write(&file, half).unwrap();
    let count = |variant| {
        run(&["perft", "4", "--variant", variant, "--checkpoint", file.to_str().unwrap()], "")
    };
    for other in ["chess", "kingofthehill"] {
        let refused = count(other);
        assert!(refused.status == 2 && refused.stderr.contains("atomic"), "{refused:?}");
        assert_eq!(std::fs::read_to_string(&file).unwrap(), half);
    }
    assert_eq!(count("atomic").stdout, "Nodes searched: 197326\n");
    assert_eq!(std::fs::read_to_string(&file).unwrap().lines().count(), 21);
}

#[test]
fn a_variant_starts_from_a_numbered_chess960_position() {
    let shown = run(&["status", "--variant", "almost", "--chess960", "--start", "0", "--json"], "");
    assert_eq!(shown.json()["fen"], "bbcnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBCNNRKR w HFhf - 0 1");
}

#[test]
fn play_warns_of_a_game_under_a_former_rule() {
    for file in ["tests/fixtures/chigorin-queen-v1.json", "tests/fixtures/chigorin-queen.pgn"] {
        let resumed = run(&["play", "--load", file], "Qa1\nQb7\n");
        assert!(resumed.stderr.contains("no longer legal"), "{resumed:?}");
        assert!(resumed.stdout.contains("White plays Qb7+."), "{resumed:?}");
    }
}

#[test]
fn no_command_guesses_whether_a_fen_is_chess960() {
    let fen = "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1";
    for command in [&["perft", "1"][..], &["status"], &["play"], &["units", "split", "3"]] {
        let refusal = run(&[command, &["--fen", fen]].concat(), "").stderr;
        assert!(refusal.contains("pass --chess960, or for standard chess"), "{refusal}");
    }
    assert!(run(&["perft", "1", "--chess960", "--fen", fen], "").stdout.contains(": 25\n"));
    // In UCI, the option always says which.
    let count = format!("position fen {fen}\nperft 1\n");
    let input = format!("{count}setoption name UCI_Chess960 value true\n{count}");
    let output = run(&[], input).stdout;
    let totals = output.lines().filter_map(|it| it.strip_prefix("Nodes searched: "));
    assert_eq!(totals.collect::<Vec<_>>(), ["24", "25"]);
}

#[test]
fn uci_lists_the_name_that_cute_chess_gives_to_chess_and_takes_san() {
    let input = "uci\nsetoption name UCI_Variant value standard\n\
                 position startpos moves Nf3 d7d5 Ne5 a6 Nxf7\nd\n";
    let output = run(&["--variant", "atomic"], input).stdout;
    assert!(output.contains(" var standard\n"), "{output}");
    assert!(output.contains("Fen: rnbqkbnr/1pp1pNpp/p7/3p4/8/8/PPPPPPPP/RNBQKB1R b"), "{output}");
}
