/* The C interface, as a caller sees it. The counts are the published ones. */
#include "check.h"

static const char KIWIPETE[] =
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
static const char ENDGAME[] = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1";
static TouchmoveMove E2E4;

static TouchmoveBoard *from_fen(const char *fen, uint32_t flags) {
    TouchmoveBoard *board;
    OK(touchmove_board_from_fen(fen, flags, &board, &error));
    return board;
}

static TouchmoveBoard *start(void) {
    TouchmoveBoard *board;
    OK(touchmove_board_new(&board, &error));
    return board;
}

static TouchmoveStatus status_after(TouchmoveBoard *board, const char *moves) {
    char word[16];
    for (int length; sscanf(moves, "%15s%n", word, &length) == 1; moves += length) {
        TouchmoveMove move;
        OK(touchmove_parse_san(board, word, &move, &error));
        OK(touchmove_make(board, move, &error));
    }
    TouchmoveStatus status;
    OK(touchmove_status(board, &status, &error));
    return status;
}

static uint64_t walk(TouchmoveBoard *board, int depth) {
    TouchmoveMove moves[TOUCHMOVE_MAX_MOVES];
    size_t count;
    OK(touchmove_legal_moves(board, moves, TOUCHMOVE_MAX_MOVES, &count, &error));
    uint64_t nodes = 0;
    for (size_t i = 0; i < count; i++) {
        OK(touchmove_make(board, moves[i], &error));
        nodes += depth > 1 ? walk(board, depth - 1) : 1;
        OK(touchmove_unmake(board, &error));
    }
    return nodes;
}

static void making_and_unmaking_gives_the_published_counts(void) {
    static const struct {
        const char *fen;
        uint64_t nodes;
    } cases[] = {
        {KIWIPETE, 2039},
        {ENDGAME, 191},
        {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 264},
        {"bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 528},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        TouchmoveBoard *board = from_fen(cases[i].fen, 0);
        char fen[TOUCHMOVE_MAX_TEXT];
        CHECK(walk(board, 2) == cases[i].nodes);
        OK(touchmove_fen(board, fen, sizeof fen, &error));
        SAME(fen, cases[i].fen);
        FAILS(NOTHING_TO_UNMAKE, touchmove_unmake(board, &error));
        touchmove_board_free(board);
    }
}

static void perft_counts_and_refuses_what_is_over_a_limit(void) {
    TouchmoveBoard *board = from_fen(ENDGAME, 0);
    TouchmoveNodes nodes;
    for (uint32_t threads = 0; threads <= 2; threads++) {
        OK(touchmove_perft(board, 4, threads, threads, &nodes, &error));
        CHECK(nodes.low == 43238 && nodes.high == 0);
    }
    FAILS(INVALID_ARGUMENT, touchmove_perft(board, 65, 1, 0, &nodes, &error));
    FAILS(INVALID_ARGUMENT, touchmove_perft(board, 1, 4097, 0, &nodes, &error));
    FAILS(OUT_OF_MEMORY, touchmove_perft(board, 1, 1, SIZE_MAX, &nodes, &error));
    touchmove_board_free(board);
}

static void castling_is_written_as_the_mode_demands(void) {
    for (uint32_t flags = 0; flags <= TOUCHMOVE_CHESS960; flags++) {
        TouchmoveBoard *board = from_fen(KIWIPETE, flags);
        TouchmoveMove move;
        char text[TOUCHMOVE_MAX_TEXT];
        OK(touchmove_parse_uci(board, "e1g1", &move, &error));
        CHECK(touchmove_move_from(move) == 4 && touchmove_move_to(move) == 7);
        OK(touchmove_uci(board, move, text, sizeof text, &error));
        SAME(text, flags ? "e1h1" : "e1g1");
        OK(touchmove_san(board, move, text, sizeof text, &error));
        SAME(text, "O-O");
        touchmove_board_free(board);
    }
}

static void a_refused_move_has_its_reason_and_changes_nothing(void) {
    const char *fen = "4r1k1/P7/8/8/8/8/4R3/1N2KN2 w - - 0 1";
    TouchmoveBoard *board = from_fen(fen, 0);
    TouchmoveBoard *unpinned = from_fen("6k1/8/8/8/8/8/4R3/4K3 w - -", 0);
    TouchmoveMove move, e2a2;
    OK(touchmove_find_move(unpinned, 12, 8, 0, &e2a2, &error));
    touchmove_board_free(unpinned);
    char text[TOUCHMOVE_MAX_TEXT];
    FAILS(ILLEGAL_MOVE, touchmove_make(board, e2a2, &error));
    SAME(error.reason, "pinned");
    CHECK(error.squares == (1ULL << 4 | 1ULL << 12 | 1ULL << 60));
    CHECK(strstr(error.message, "the rook on e2 is pinned") != NULL);
    FAILS(ILLEGAL_MOVE, touchmove_find_move(board, 48, 56, 0, &move, &error));
    SAME(error.reason, "promotion_missing");
    OK(touchmove_find_move(board, 48, 56, 'n', &move, &error));
    OK(touchmove_judge(board, move, &error));
    FAILS(ILLEGAL_MOVE, touchmove_san(board, e2a2, text, sizeof text, &error));
    FAILS(INVALID_MOVE, touchmove_make(board, 0, &error));
    FAILS(AMBIGUOUS_MOVE, touchmove_parse_san(board, "Nd2", &move, &error));
    FAILS(INVALID_MOVE, touchmove_parse_san(board, "\xff\xfe", &move, &error));
    FAILS(INVALID_MOVE, touchmove_parse_uci(board, "Re3", &move, &error));
    FAILS(INVALID_ARGUMENT, touchmove_find_move(board, 12, 64, 0, &move, &error));
    FAILS(INVALID_ARGUMENT, touchmove_find_move(board, 48, 56, 'x', &move, &error));
    CHECK(touchmove_make(board, e2a2, NULL) == TOUCHMOVE_CODE_ILLEGAL_MOVE);
    OK(touchmove_fen(board, text, sizeof text, &error));
    SAME(text, fen);
    touchmove_board_free(board);
}

static void a_bad_fen_makes_no_board(void) {
    const char *void_right = "4k3/8/8/8/8/8/8/4K3 w K - 0 1";
    TouchmoveBoard *board = NULL;
    FAILS(INVALID_FEN, touchmove_board_from_fen("", 0, &board, &error));
    FAILS(INVALID_FEN, touchmove_board_from_fen("8/8/8/8/8/8/8/4K3 w - -", 0, &board, &error));
    CHECK(strstr(error.message, "Black has no king") != NULL);
    FAILS(INVALID_FEN, touchmove_board_from_fen(void_right, 0, &board, &error));
    FAILS(INVALID_ARGUMENT, touchmove_board_from_fen(KIWIPETE, 4, &board, &error));
    CHECK(board == NULL);
    FAILS(INVALID_FEN, touchmove_board_from_fen("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1",
                                                TOUCHMOVE_DROP_VOID_RIGHTS, &board, &error));
    CHECK(strstr(error.message, "Chess960") != NULL);
    touchmove_board_free(from_fen(void_right, TOUCHMOVE_DROP_VOID_RIGHTS));
}

static void the_status_knows_the_history(void) {
    const char *there_and_back_twice = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8";
    TouchmoveBoard *board = start(), *copy;
    uint64_t first_key, key;
    OK(touchmove_key(board, &first_key, &error));
    TouchmoveStatus status = status_after(board, there_and_back_twice);
    CHECK(!status.over && status.claims == TOUCHMOVE_THREEFOLD_REPETITION);
    SAME(status.result, "*");
    OK(touchmove_key(board, &key, &error));
    CHECK(key == first_key);

    OK(touchmove_board_clone(board, &copy, &error));
    status = status_after(copy, there_and_back_twice);
    CHECK(status.over && status.winner == 0);
    SAME(status.reason, "fivefold_repetition");
    touchmove_board_free(copy);

    status = status_after(board, "f3 e5 g4 Qh4");
    CHECK(status.check && status.turn == TOUCHMOVE_WHITE && status.winner == TOUCHMOVE_BLACK);
    SAME(status.result, "0-1");
    SAME(status.reason, "checkmate");
    touchmove_board_free(board);

    board = from_fen("4k3/8/8/8/8/8/8/R3K3 w - - 99 80", 0);
    status = status_after(board, "Ra2");
    CHECK(status.claims == TOUCHMOVE_FIFTY_MOVES && status.cannot_mate == TOUCHMOVE_BLACK);
    touchmove_board_free(board);
}

static void pieces_are_their_letters(void) {
    TouchmoveBoard *board = start();
    char letters[3];
    OK(touchmove_piece_at(board, 3, &letters[0], &error));
    OK(touchmove_piece_at(board, 62, &letters[1], &error));
    OK(touchmove_piece_at(board, 28, &letters[2], &error));
    SAME(letters, "Qn");
    FAILS(INVALID_ARGUMENT, touchmove_piece_at(board, 64, letters, &error));
    touchmove_board_free(board);
}

/* The buffers are on the heap, where valgrind sees a write past the end. */
static void a_buffer_is_filled_to_its_last_byte_and_no_further(void) {
    TouchmoveBoard *board = start();
    char *text = (char *)malloc(5);
    TouchmoveMove *moves = (TouchmoveMove *)malloc(20 * sizeof *moves);
    size_t count;
    OK(touchmove_uci(board, E2E4, text, 5, &error));
    FAILS(BUFFER_TOO_SMALL, touchmove_uci(board, E2E4, text + 1, 4, &error));
    FAILS(BUFFER_TOO_SMALL, touchmove_fen(board, text, 0, &error));
    SAME(text, "e2e4");
    FAILS(BUFFER_TOO_SMALL, touchmove_legal_moves(board, moves + 1, 19, &count, &error));
    CHECK(count == 20);
    OK(touchmove_legal_moves(board, moves, count, &count, &error));
    free(text);
    free(moves);
    touchmove_board_free(board);
}

static void every_null_is_refused(void) {
    TouchmoveBoard *board = start(), *other;
    TouchmoveMove move;
    TouchmoveStatus status;
    TouchmoveNodes nodes;
    char text[TOUCHMOVE_MAX_TEXT];
    size_t count;
    uint64_t key;
    FAILS(NULL_POINTER, touchmove_board_new(NULL, &error));
    FAILS(NULL_POINTER, touchmove_board_from_fen(NULL, 0, &other, &error));
    SAME(error.message, "the argument `fen` is NULL");
    FAILS(NULL_POINTER, touchmove_board_from_fen(KIWIPETE, 0, NULL, &error));
    FAILS(NULL_POINTER, touchmove_board_clone(NULL, &other, &error));
    FAILS(NULL_POINTER, touchmove_board_clone(board, NULL, &error));
    FAILS(NULL_POINTER, touchmove_fen(NULL, text, sizeof text, &error));
    FAILS(NULL_POINTER, touchmove_fen(board, NULL, sizeof text, &error));
    FAILS(NULL_POINTER, touchmove_piece_at(NULL, 0, text, &error));
    FAILS(NULL_POINTER, touchmove_piece_at(board, 0, NULL, &error));
    FAILS(NULL_POINTER, touchmove_key(NULL, &key, &error));
    FAILS(NULL_POINTER, touchmove_key(board, NULL, &error));
    FAILS(NULL_POINTER, touchmove_legal_moves(NULL, &move, 1, &count, &error));
    FAILS(NULL_POINTER, touchmove_legal_moves(board, NULL, 1, &count, &error));
    FAILS(NULL_POINTER, touchmove_legal_moves(board, &move, 1, NULL, &error));
    FAILS(NULL_POINTER, touchmove_judge(NULL, E2E4, &error));
    FAILS(NULL_POINTER, touchmove_make(NULL, E2E4, &error));
    FAILS(NULL_POINTER, touchmove_unmake(NULL, &error));
    FAILS(NULL_POINTER, touchmove_parse_san(NULL, "e4", &move, &error));
    FAILS(NULL_POINTER, touchmove_parse_san(board, NULL, &move, &error));
    FAILS(NULL_POINTER, touchmove_parse_san(board, "e4", NULL, &error));
    FAILS(NULL_POINTER, touchmove_parse_uci(NULL, "e2e4", &move, &error));
    FAILS(NULL_POINTER, touchmove_parse_uci(board, NULL, &move, &error));
    FAILS(NULL_POINTER, touchmove_parse_uci(board, "e2e4", NULL, &error));
    FAILS(NULL_POINTER, touchmove_san(NULL, E2E4, text, sizeof text, &error));
    FAILS(NULL_POINTER, touchmove_san(board, E2E4, NULL, sizeof text, &error));
    FAILS(NULL_POINTER, touchmove_uci(NULL, E2E4, text, sizeof text, &error));
    FAILS(NULL_POINTER, touchmove_uci(board, E2E4, NULL, sizeof text, &error));
    FAILS(NULL_POINTER, touchmove_status(NULL, &status, &error));
    FAILS(NULL_POINTER, touchmove_status(board, NULL, &error));
    FAILS(NULL_POINTER, touchmove_perft(NULL, 1, 1, 0, &nodes, &error));
    FAILS(NULL_POINTER, touchmove_perft(board, 1, 1, 0, NULL, &error));
    touchmove_board_free(NULL);
    touchmove_board_free(board);
}

int main(void) {
    TouchmoveBoard *board = start();
    OK(touchmove_find_move(board, 12, 28, 0, &E2E4, &error));
    touchmove_board_free(board);

    making_and_unmaking_gives_the_published_counts();
    perft_counts_and_refuses_what_is_over_a_limit();
    castling_is_written_as_the_mode_demands();
    a_refused_move_has_its_reason_and_changes_nothing();
    a_bad_fen_makes_no_board();
    the_status_knows_the_history();
    pieces_are_their_letters();
    a_buffer_is_filled_to_its_last_byte_and_no_further();
    every_null_is_refused();
    printf("touchmove %s: the C interface passes\n", touchmove_version());
    return 0;
}
