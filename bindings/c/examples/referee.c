/* Plays the moves on the command line, and says how the game stands. It is both C and C++.
 *
 *     referee f3 e5 g4 Qh4
 */
#include <inttypes.h>
#include <stdio.h>

#include "touchmove.h"

static bool play(TouchmoveBoard *board, const char *text, TouchmoveError *error) {
    TouchmoveMove move;
    char san[TOUCHMOVE_MAX_TEXT];
    if (touchmove_parse_san(board, text, &move, error) ||
        touchmove_san(board, move, san, sizeof san, error) || touchmove_make(board, move, error)) {
        return false;
    }
    printf("played %s\n", san);
    return true;
}

static bool report(const TouchmoveBoard *board, TouchmoveError *error) {
    char fen[TOUCHMOVE_MAX_TEXT];
    TouchmoveMove moves[TOUCHMOVE_MAX_MOVES];
    size_t count;
    TouchmoveStatus status;
    TouchmoveNodes nodes;
    if (touchmove_fen(board, fen, sizeof fen, error) ||
        touchmove_legal_moves(board, moves, TOUCHMOVE_MAX_MOVES, &count, error) ||
        touchmove_status(board, &status, error) || touchmove_perft(board, 4, 1, 0, &nodes, error)) {
        return false;
    }
    printf("%s\n", fen);
    if (status.over) {
        printf("%s by %s\n", status.result, status.reason);
    } else {
        printf("%zu legal moves, %" PRIu64 " lines of four plies\n", count, nodes.low);
    }
    return true;
}

int main(int argc, char **argv) {
    TouchmoveBoard *board = NULL;
    TouchmoveError error;
    bool ok = touchmove_board_new(&board, &error) == TOUCHMOVE_CODE_OK;
    for (int i = 1; ok && i < argc; i++) {
        ok = play(board, argv[i], &error);
    }
    ok = ok && report(board, &error);
    if (!ok) {
        fprintf(stderr, "%s (%s)\n", error.message, error.reason);
    }
    touchmove_board_free(board);
    return ok ? 0 : 1;
}
