//! Files in other encodings than UTF-8, compressed, or in an archive.

use std::io::{Read, Write};

use encoding_rs::{BIG5, EUC_KR, GBK, KOI8_U, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use flate2::{
    Compression,
    write::{DeflateEncoder, GzEncoder},
};
use rawzip::{CompressionMethod, ZipArchiveWriter};
use touchmove::pgn::{Encoding, Games, RawGame, Reader};

use super::{each, files::Trickle, outline};

fn describe(game: RawGame<'_>) -> String {
    format!("{} {}", game.tag("White").unwrap_or_default(), outline(&game).unwrap())
}

/// The error that ends each text, and the member, number, line and outline of each game.
fn log(bytes: &[u8]) -> Vec<String> {
    let mut reader = Reader::new(bytes);
    std::iter::from_fn(|| {
        Some(reader.next_game().transpose()?.map_or_else(
            |error| error.to_string(),
            |game| {
                let outline =
                    outline(&game).unwrap_or_else(|error| format!("error: {}", error.kind()));
                format!(
                    "{} {} {} {outline}",
                    game.member().unwrap_or("-"),
                    game.number(),
                    game.line()
                )
            },
        ))
    })
    .collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = bzip2::read::BzEncoder::new(bytes, bzip2::Compression::fast());
    encoder.read_to_end(&mut packed).unwrap();
    packed
}

pub fn zstd(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.include_checksum(true).unwrap();
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in members {
        let file = archive.new_file(*name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(bytes).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

type Pack = fn(&[u8]) -> Vec<u8>;
const PACKERS: [(&str, Pack); 3] = [("gzip", gzip), ("bzip2", bzip2), ("zstd", zstd)];

#[test]
fn an_older_encoding_is_guessed() {
    for (encoding, name, comment) in [
        (WINDOWS_1251, "Иванов, Пётр", "-"),
        (KOI8_U, "Иванов, Пётр", "сильный ход"),
        (WINDOWS_1250, "Dvořák, Jiří", "-"),
        (WINDOWS_1252, "Réti", "“new”"),
        // Each of these ends in the byte of `}` or of `\`.
        (SHIFT_JIS, "A", "ボマ"),
        (SHIFT_JIS, "日本代表", "とてもよいボマ"),
        (BIG5, "許功蓋", "這是一步好棋，許功"),
        (GBK, "丁立人", "这是一步好棋"),
        (EUC_KR, "김인구", "좋은 수입니다"),
    ] {
        let text = format!("[White \"{name}\"]\n\n1. e4 {{{comment}}} e5 *\n");
        let (bytes, expected) =
            (encoding.encode(&text).0, [format!("{name} e2e4 {{{comment}}} e7e5 *")]);
        for at_a_time in [1, u64::MAX] {
            assert_eq!(each(Trickle(&bytes, at_a_time), describe), expected);
        }
        let guess = each(&*bytes, |game| game.guessed_encoding().unwrap().to_string());
        assert_eq!(guess, [encoding.name()]);
        if encoding.is_single_byte() {
            assert!(Games::new(&bytes).map(describe).eq(expected));
        }
    }
}

#[test]
fn utf_8_and_an_older_encoding_can_be_joined_and_offsets_are_the_files() {
    let game = |name: &str| format!("[White \"{name}\"]\n\n1. e4 *\n\n");
    let (utf_8, latin) = (game("Таль").repeat(9000), game("Müller, José"));
    let latin = WINDOWS_1252.encode(&latin).0;
    let bytes = [utf_8.as_bytes(), &latin, utf_8.as_bytes(), &latin].concat();
    let names = each(Trickle(&bytes, 1001), |game| {
        assert!(bytes[game.offset() as usize..].starts_with(game.text()));
        game.tag("White").unwrap().into_owned()
    });
    assert!(names == [vec!["Таль"; 9000], vec!["Müller, José"]].concat().repeat(2));
    assert!(
        each(Trickle(utf_8.as_bytes(), 7), |game| game.guessed_encoding())
            .iter()
            .all(Option::is_none)
    );
}

#[test]
fn russian_piece_letters_are_read_in_the_guessed_encoding() {
    let text = WINDOWS_1251.encode("[White \"Иванов, Пётр\"]\n\n1. Кf3 e5 2. Кxe5 Фe7 3. Крd1 *").0;
    assert!(log(&text)[0].contains("Russian piece letters, move 3. \"Крd1\""), "{:?}", log(&text));
}

#[test]
fn an_encoding_is_given_by_its_label() {
    let white = |bytes: &[u8], label: &str| {
        let mut reader = Reader::with_encoding(bytes, label.parse().unwrap());
        reader.next_game().unwrap().unwrap().tag("White").unwrap().into_owned()
    };
    let cyrillic = b"[White \"\xd2\xe0\xeb\xfc\"] *";
    assert_eq!(white(cyrillic, "latin1"), "Òàëü");
    assert_eq!(white(&gzip(cyrillic), "cp1251"), "Таль");
    assert_eq!(white(&zip(&[("a.pgn", cyrillic)]), "koi8-r"), "рЮКЭ");
    assert_eq!(white("\u{feff}[White \"Таль\"] *".as_bytes(), "koi8-r"), "Таль");
    assert!(
        "russian".parse::<Encoding>().unwrap_err().to_string().contains("such as windows-1251")
    );
}

#[test]
fn utf_16_and_compression_are_recognised_by_their_bytes() {
    let text = "[White \"Réti\"]\n\n1. Nf3 {“new”} *\n";
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    };
    let marked = format!("\u{feff}{text}");
    let (front, back) = text.as_bytes().split_at(20);
    let skippable_frame = b"\x50\x2a\x4d\x18\x04\0\0\0size".to_vec();
    let mut files = vec![
        marked.clone().into_bytes(),
        utf_16(&marked, u16::to_le_bytes),
        utf_16(&marked, u16::to_be_bytes),
        utf_16(text, u16::to_le_bytes),
        gzip(&utf_16(&marked, u16::to_le_bytes)),
        [skippable_frame.clone(), zstd(front), skippable_frame, zstd(back)].concat(),
    ];
    files.extend(PACKERS.map(|(_, pack)| [pack(front), pack(back), vec![0; 100_000]].concat()));
    for bytes in files {
        assert_eq!(each(&bytes[..], describe), ["Réti g1f3 {“new”} *"]);
    }
}

#[test]
fn each_member_of_a_zip_is_read_on_its_own() {
    let archive = zip(&[
        ("README.txt", b"Enjoy these games."),
        ("a.pgn", b"1. e4 *\n1. d4 {open"),
        ("__MACOSX/._a.pgn", b"\0\x05\x16\x07"),
        ("inner.zip.pgn", &zip(&[])),
        ("more/b.PGN.gz", &gzip(b"\n\n1. c4 {\xd2\xe0\xeb\xfc, \xcc\xe8\xf5\xe0\xe8\xeb} *")),
        ("games.txt", b"Hello\n[Event \"A\"] 1. b3 {R\xe9ti} *"),
    ]);
    let expected = [
        "a.pgn 1 1 e2e4 *",
        "a.pgn 2 2 error",
        "in \"inner.zip.pgn\"",
        "more/b.PGN.gz 3 3 c2c4 {Таль, Михаил} *",
        "games.txt 4 1 error",
        "games.txt 5 2 b2b3 {Réti} *",
    ];
    let brief = |line: String| line.split(": ").next().unwrap().to_owned();
    assert_eq!(log(&archive).into_iter().map(brief).collect::<Vec<_>>(), expected);
    assert!(log(&archive)[2].contains("a zip within an archive"));
    assert!(log(&zip(&[])).is_empty());
}

#[test]
fn input_that_cannot_be_unpacked_is_an_error() {
    let text = "1. e4 e5 *\n".repeat(100).into_bytes();
    let flipped = |mut bytes: Vec<u8>, at: fn(usize) -> usize| {
        let at = at(bytes.len());
        bytes[at] ^= 1;
        bytes
    };
    let archive = zip(&[("a.pgn", &text)]);
    for (bytes, cause) in [
        (flipped(zstd(&text), |length| length - 1), "checksum"),
        ([&gzip(&text)[..], b"\0\0more"].concat(), "gzip data"),
        (archive[..archive.len() - 30].to_vec(), "zip data is cut off"),
        (flipped(archive, |_| 50), "in \"a.pgn\": the zip data"),
        (b"\xfd7zXZ\0".to_vec(), "an xz file"),
        (b"\xff\xfe\0\0[\0\0\0".to_vec(), "UTF-32"),
    ] {
        assert!(log(&bytes).last().unwrap().contains(cause), "{:?}", log(&bytes).last());
    }
}

#[test]
fn every_whole_game_before_a_cut_is_read() {
    let text: String =
        (1..=20_000).map(|round| format!("[Round \"{round}\"]\n\n1. e4 *\n\n")).collect();
    for (name, pack) in PACKERS {
        let packed = pack(text.as_bytes());
        let mut games = log(&packed[..packed.len() * 3 / 4]);
        let error = games.pop().unwrap();
        // Only whole blocks can be decoded, and one holds about 100 KB.
        assert!(games.len() > 10_000 && games.iter().all(|it| it.ends_with("e2e4 *")), "{name}");
        assert!(error.contains(&format!("{name} data is cut off")), "{error}");
    }
}
