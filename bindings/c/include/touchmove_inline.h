/* Reading moves and positions with no call into the library. touchmove.h includes this file.
 *
 * Nothing here checks its arguments: a position is not NULL, and a square is below 64.
 */

#ifndef TOUCHMOVE_INLINE_H
#define TOUCHMOVE_INLINE_H

#include "touchmove.h"

// The square that the piece leaves. In castling it is the king's.
static inline uint8_t touchmove_move_from(TouchmoveMove move) { return move >> 6 & 63; }

// The square that the piece goes to. In castling it is the rook's.
static inline uint8_t touchmove_move_to(TouchmoveMove move) { return move & 63; }

// The top four bits of a move are the kind of piece that lands, plus 8 unless the move is special.
// A special move is en passant if a pawn lands, castling if a king lands, and otherwise a promotion.

static inline bool touchmove_move_is_en_passant(TouchmoveMove move) {
    return move != 0 && move >> 12 == TOUCHMOVE_KIND_PAWN;
}

static inline bool touchmove_move_is_castling(TouchmoveMove move) {
    return move >> 12 == TOUCHMOVE_KIND_KING;
}

// What the pawn becomes, or else `TOUCHMOVE_KIND_NONE`.
static inline TouchmoveKind touchmove_move_promotion(TouchmoveMove move) {
    int top = move >> 12;
    bool promotes = top > TOUCHMOVE_KIND_PAWN && top < TOUCHMOVE_KIND_KING;
    return promotes ? (TouchmoveKind)top : TOUCHMOVE_KIND_NONE;
}

// The kind of piece that moves: a pawn in a promotion, and the king in castling.
static inline TouchmoveKind touchmove_move_piece(TouchmoveMove move) {
    return move >> 12 < TOUCHMOVE_KIND_KING ? TOUCHMOVE_KIND_PAWN : (TouchmoveKind)(move >> 12 & 7);
}

// The pieces of `TOUCHMOVE_WHITE` or of `TOUCHMOVE_BLACK`.
static inline uint64_t touchmove_position_by_color(const TouchmovePosition *position, uint8_t color) {
    return color == position->turn ? position->ours : position->theirs;
}

// The kind of the piece on `square`, or else `TOUCHMOVE_KIND_NONE`.
static inline TouchmoveKind touchmove_position_kind_at(const TouchmovePosition *position,
                                                       uint8_t square) {
    // Each bit of the kind's number is read from the kinds that have it, with no branch.
    const uint64_t *of = position->by_kind, empty = ~(position->ours | position->theirs);
    uint64_t ones = of[TOUCHMOVE_KIND_KNIGHT] | of[TOUCHMOVE_KIND_ROOK] | of[TOUCHMOVE_KIND_KING];
    uint64_t twos = of[TOUCHMOVE_KIND_BISHOP] | of[TOUCHMOVE_KIND_ROOK] | empty;
    uint64_t fours = of[TOUCHMOVE_KIND_QUEEN] | of[TOUCHMOVE_KIND_KING] | empty;
    return (TouchmoveKind)((ones >> square & 1) + 2 * (twos >> square & 1) + 4 * (fours >> square & 1));
}

// The kind of piece that a legal move captures, or else `TOUCHMOVE_KIND_NONE`.
static inline TouchmoveKind touchmove_position_captured_by(const TouchmovePosition *position,
                                                           TouchmoveMove move) {
    return touchmove_move_is_en_passant(move) ? TOUCHMOVE_KIND_PAWN
           : touchmove_move_is_castling(move) ? TOUCHMOVE_KIND_NONE
                                              : touchmove_position_kind_at(position, touchmove_move_to(move));
}

#endif /* TOUCHMOVE_INLINE_H */
