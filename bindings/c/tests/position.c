/* Positions as values. The counts are the published ones, of the start, Kiwipete and the like. */
#include "check.h"

static const char KIWIPETE[] =
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
static const char PROMOTING[] = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1";

static TouchmovePosition from_fen(const char *fen) {
    TouchmovePosition position;
    OK(touchmove_position_from_fen(fen, 0, &position, &error));
    return position;
}

static TouchmoveMove parse(const TouchmovePosition *position, const char *text) {
    TouchmoveMove move;
    OK(touchmove_position_parse(position, text, &move, &error));
    return move;
}

typedef struct {
    int nodes, captures, en_passant, castles, promotions, checks;
} Tally;

/* The changes turn the pieces before a move into those after it. */
static void check_changes(const TouchmovePosition *before, TouchmoveMove move, const TouchmovePosition *after) {
    TouchmoveChanges changes;
    TouchmovePosition edited = *before;
    OK(touchmove_position_changes(before, move, &changes, &error));
    CHECK(changes.removed[0].kind == touchmove_move_piece(move));
    CHECK(changes.removed[0].square == touchmove_move_from(move));
    CHECK(touchmove_position_kind_at(before, touchmove_move_from(move)) == touchmove_move_piece(move));
    for (int i = 0; i < changes.removed_count + changes.added_count; i++) {
        TouchmovePlacedPiece piece =
            i < changes.removed_count ? changes.removed[i] : changes.added[i - changes.removed_count];
        edited.by_kind[piece.kind] ^= 1ULL << piece.square;
        *(piece.color == before->turn ? &edited.ours : &edited.theirs) ^= 1ULL << piece.square;
    }
    CHECK(memcmp(edited.by_kind, after->by_kind, sizeof edited.by_kind) == 0);
    CHECK(edited.ours == after->theirs && edited.theirs == after->ours);
}

static void walk(const TouchmovePosition *position, int depth, Tally *tally) {
    TouchmoveMoveList list;
    size_t count, staged = 0, captures = 0;
    for (uint32_t stage = TOUCHMOVE_CAPTURES_AND_PROMOTIONS; stage <= TOUCHMOVE_QUIET_MOVES; stage++) {
        OK(touchmove_position_moves(position, stage, &list, &error));
        staged += list.count;
        for (size_t i = 0; i < list.count; i++) {
            TouchmoveMove move = list.moves[i];
            TouchmovePosition next;
            bool gives_check, is_capture = touchmove_position_captured_by(position, move) != TOUCHMOVE_KIND_NONE;
            OK(touchmove_position_after_unchecked(position, move, &next, &error));
            OK(touchmove_position_gives_check(position, move, &gives_check, &error));
            CHECK(gives_check == next.check);
            check_changes(position, move, &next);
            captures += is_capture;
            if (depth > 1) {
                walk(&next, depth - 1, tally);
                continue;
            }
            tally->nodes++;
            tally->captures += is_capture;
            tally->en_passant += touchmove_move_is_en_passant(move);
            tally->castles += touchmove_move_is_castling(move);
            tally->promotions += touchmove_move_promotion(move) != TOUCHMOVE_KIND_NONE;
            tally->checks += next.check;
        }
    }
    OK(touchmove_position_count_moves(position, &count, &error));
    OK(touchmove_position_moves(position, TOUCHMOVE_ALL_MOVES, &list, &error));
    CHECK(staged == count && list.count == count);
    OK(touchmove_position_moves(position, TOUCHMOVE_CAPTURES, &list, &error));
    CHECK(list.count == captures);
}

static void the_stages_and_flags_give_the_published_statistics(void) {
    static const struct {
        const char *fen;
        Tally tally;
    } cases[] = {{KIWIPETE, {2039, 351, 1, 91, 0, 3}}, {PROMOTING, {264, 87, 0, 6, 48, 10}}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        TouchmovePosition position = from_fen(cases[i].fen);
        Tally tally = {0};
        walk(&position, 2, &tally);
        CHECK(memcmp(&tally, &cases[i].tally, sizeof tally) == 0);
    }
}

static void the_fields_are_those_of_the_fen(void) {
    const char *fen = "r3k3/8/8/8/3pP3/8/8/4K2R b Kq e3 0 31";
    TouchmovePosition position = from_fen(fen), copy;
    TouchmoveBoard *board;
    char text[TOUCHMOVE_MAX_TEXT];
    uint64_t key;
    CHECK(position.turn == TOUCHMOVE_BLACK && position.en_passant == 20 && position.fullmove_number == 31);
    CHECK(position.castling_rights == (1ULL << 7 | 1ULL << 56));
    CHECK(touchmove_position_by_color(&position, TOUCHMOVE_WHITE) == (1ULL << 4 | 1ULL << 7 | 1ULL << 28));
    CHECK(touchmove_position_kind_at(&position, 0) == TOUCHMOVE_KIND_NONE);
    OK(touchmove_board_from_position(&position, &board, &error));
    OK(touchmove_key(board, &key, &error));
    OK(touchmove_board_position(board, &copy, &error));
    touchmove_board_free(board);
    OK(touchmove_position_fen(&copy, text, sizeof text, &error));
    CHECK(key == position.key);
    SAME(text, fen);

    OK(touchmove_position_san(&position, parse(&position, "e8c8"), text, sizeof text, &error));
    SAME(text, "O-O-O");
    OK(touchmove_position_uci(&position, parse(&position, "dxe3"), text, sizeof text, &error));
    SAME(text, "d4e3");
    OK(touchmove_position_after_null(&position, &position, &error));
    CHECK(position.turn == TOUCHMOVE_WHITE && position.en_passant == TOUCHMOVE_NO_SQUARE);
    OK(touchmove_position_after(&position, parse(&position, "Rh8"), &position, &error));
    CHECK(position.check && position.halfmove_clock == 2);
    FAILS(ILLEGAL_MOVE, touchmove_position_after_null(&position, &position, &error));
    CHECK(position.turn == TOUCHMOVE_BLACK);
}

static void attackers_threats_and_outcomes(void) {
    TouchmovePosition position = from_fen("3rr1k1/3r4/8/8/7b/8/4R3/4K3 w - -");
    TouchmoveThreats threats;
    TouchmoveOutcome outcome;
    uint64_t attackers, occupied = position.ours | position.theirs;
    OK(touchmove_position_threats(&position, &threats, &error));
    CHECK(threats.checkers == 1ULL << 31 && threats.pinned == 1ULL << 12 && threats.attacked >> 3 & 1);
    OK(touchmove_position_attackers(&position, 3, occupied ^ 1ULL << 51, &attackers, &error));
    CHECK(attackers == (1ULL << 4 | 1ULL << 59));

    const char *fens[] = {"k7/8/1K6/8/8/8/8/7R b - - 99 90", "k6R/8/1K6/8/8/8/8/8 b - - 100 90",
                          "k7/2Q5/1K6/8/8/8/8/8 b - -", "k7/8/1K6/8/8/8/8/7R b - - 100 90"};
    for (unsigned expected = TOUCHMOVE_OUTCOME_NONE; expected <= TOUCHMOVE_OUTCOME_FIFTY_MOVES; expected++) {
        position = from_fen(fens[expected]);
        OK(touchmove_position_outcome(&position, &outcome, &error));
        CHECK(outcome == expected);
    }
}

static void any_sixteen_bits_are_legal_or_harmless(void) {
    TouchmovePosition start = from_fen(KIWIPETE), position = start;
    TouchmoveMoveList list;
    TouchmoveChanges changes;
    int legal = 0;
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++) {
        bool is_legal;
        OK(touchmove_position_is_legal(&start, (TouchmoveMove)bits, &is_legal, &error));
        legal += is_legal;
        if (bits % 101 != 0) continue;
        /* Several illegal moves pile up before the position is set up again. */
        position = bits % 5 ? position : start;
        CHECK(touchmove_position_changes(&position, (TouchmoveMove)bits, &changes, NULL) != TOUCHMOVE_CODE_INTERNAL);
        CHECK(touchmove_position_after_unchecked(&position, (TouchmoveMove)bits, &position, NULL) != TOUCHMOVE_CODE_INTERNAL);
        OK(touchmove_position_moves(&position, bits % 4, &list, &error));
    }
    CHECK(legal == 48);
}

static void a_refused_call_changes_nothing(void) {
    TouchmovePosition position, other = from_fen(KIWIPETE);
    TouchmoveMoveList list;
    TouchmoveBoard *board;
    char text[TOUCHMOVE_MAX_TEXT];
    OK(touchmove_position_start(&position, &error));
    TouchmoveMove move = parse(&position, "e4");
    uint64_t key = position.key;
    FAILS(INVALID_FEN, touchmove_position_from_fen("8/8 w", 0, &position, &error));
    FAILS(ILLEGAL_MOVE, touchmove_position_after(&other, move, &position, &error));
    FAILS(INVALID_MOVE, touchmove_position_after_unchecked(&other, 0, &position, &error));
    FAILS(INVALID_ARGUMENT, touchmove_position_moves(&position, 4, &list, &error));
    FAILS(INVALID_ARGUMENT, touchmove_position_attackers(&position, 64, 0, &key, &error));
    FAILS(NULL_POINTER, touchmove_position_from_fen(NULL, 0, &position, &error));
    FAILS(NULL_POINTER, touchmove_position_after_unchecked(NULL, move, &position, &error));
    FAILS(NULL_POINTER, touchmove_position_after_null(NULL, &position, &error));
    FAILS(NULL_POINTER, touchmove_board_position(NULL, &position, &error));
    CHECK(position.key == key);

    FAILS(NULL_POINTER, touchmove_board_from_position(NULL, &board, &error));
    FAILS(NULL_POINTER, touchmove_position_start(NULL, &error));
    FAILS(NULL_POINTER, touchmove_position_moves(NULL, 0, &list, &error));
    FAILS(NULL_POINTER, touchmove_position_fen(NULL, text, sizeof text, &error));
    FAILS(NULL_POINTER, touchmove_position_parse(&position, NULL, &move, &error));
    FAILS(NULL_POINTER, touchmove_position_after(&position, move, NULL, &error));
    FAILS(NULL_POINTER, touchmove_position_after_unchecked(&position, move, NULL, &error));
    FAILS(NULL_POINTER, touchmove_position_moves(&position, 0, NULL, &error));
    FAILS(NULL_POINTER, touchmove_position_count_moves(&position, NULL, &error));
    FAILS(NULL_POINTER, touchmove_position_is_legal(&position, move, NULL, &error));
    FAILS(NULL_POINTER, touchmove_position_gives_check(&position, move, NULL, &error));
    FAILS(NULL_POINTER, touchmove_position_threats(&position, NULL, &error));
    FAILS(NULL_POINTER, touchmove_position_changes(&position, move, NULL, &error));
    FAILS(NULL_POINTER, touchmove_position_outcome(&position, NULL, &error));
}

int main(void) {
    the_stages_and_flags_give_the_published_statistics();
    the_fields_are_those_of_the_fen();
    attackers_threats_and_outcomes();
    any_sixteen_bits_are_legal_or_harmless();
    a_refused_call_changes_nothing();
    puts("positions pass");
    return 0;
}
