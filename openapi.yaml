openapi: 3.0.0
info:
  title: checkmate
  description: |-
    A chess arbiter: checkmate detector, referee, mate solver and game server.

    A body is read whatever its `Content-Type`. Every error is an RFC 9457 problem with a stable `code`.
    New fields and new enum values may appear in any release, so ignore those that you do not know.
  version: 0.1.0
  license:
    name: MIT
servers: []
tags:
- name: Detector
  description: Judge boards, and count the verdicts.
- name: Games
  description: Host games between people and engines.
- name: Positions
  description: Legal moves, endings and pictures of positions.
- name: Solver
  description: Find forced mates, and whether a side can still mate at all.
- name: Status
  description: Health and metrics.
paths:
  /checkmate/detector:
    post:
      tags:
      - Detector
      summary: Judge a board
      description: |-
        Says whether a king is mated, who wins and by which pieces, and counts the board in the
        statistics. An invalid board is counted too, and its answer lists every fault.
      parameters:
      - name: explain
        schema:
          type: boolean
          default: false
        in: query
        description: Also say why each defence fails, or list every way out of the check.
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Board'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verdict'
          headers:
            Statistics:
              description: '`stored` once the store has the count. `held` if the store did not answer, and the count waits in this server''s memory.'
              required: true
              deprecated: false
              schema:
                type: string
                enum:
                - stored
                - held
        '422':
          description: 'The rules forbid it: `invalid_board`, `illegal_move` or `invalid_claim`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Statistics:
              description: '`stored` once the store has the count. `held` if the store did not answer, and the count waits in this server''s memory.'
              required: true
              deprecated: false
              schema:
                type: string
                enum:
                - stored
                - held
        '400':
          description: '`malformed_request`: the request cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`: the request is over a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      operationId: judge_board
  /checkmate/detector/batch:
    post:
      tags:
      - Detector
      summary: Judge many boards
      description: |-
        Takes a JSON array or JSON Lines, of up to 10,000 boards and 32 MiB. A bad board gets a
        problem in its place, and the others are still judged and counted.
      parameters:
      - name: explain
        schema:
          type: boolean
          default: false
        in: query
        description: Also explain each verdict.
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              type: array
              items:
                $ref: '#/components/schemas/Board'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchResults'
          headers:
            Statistics:
              description: '`stored` once the store has the count. `held` if the store did not answer, and the count waits in this server''s memory.'
              required: true
              deprecated: false
              schema:
                type: string
                enum:
                - stored
                - held
        '400':
          description: '`malformed_request`: the request cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`: the request is over a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`store_unavailable` or `at_capacity`: try again later.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      operationId: judge_boards
  /checkmate/stats:
    get:
      tags:
      - Detector
      summary: Read the statistics
      description: |-
        Wins, conquering pieces and invalid boards, over every server that shares the store. They
        include each verdict that was marked `Statistics: stored`.
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Statistics'
        '503':
          description: '`store_unavailable` or `at_capacity`: try again later.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      operationId: get_statistics
  /positions:
    post:
      tags:
      - Positions
      summary: Referee a position
      description: |-
        Plays `moves` from `fen`, and answers with the status, the legal moves and the draws that may
        be claimed. Nothing is stored. The moves may go on past an automatic draw, with a warning.
        A move that cannot be played is a 422 with its `index` and a `reason`.
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PositionRequest'
        required: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Position'
        '400':
          description: '`malformed_request`: the request cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`: the request is over a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: 'The rules forbid it: `invalid_board`, `illegal_move` or `invalid_claim`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      operationId: referee_position
  /positions/diagram.svg:
    get:
      tags:
      - Positions
      summary: Draw a board
      description: |-
        A picture of the board with the detector's explanation drawn on it: checks, closed squares,
        pins and ways out. It adds nothing to the statistics.
      parameters:
      - name: fen
        schema:
          type: string
          default: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
        in: query
        description: A FEN, or just its placement.
        required: false
        deprecated: false
        explode: true
      - name: orientation
        schema:
          default: white
          allOf:
          - $ref: '#/components/schemas/Orientation'
          - default: white
        in: query
        description: The side at the bottom.
        required: false
        deprecated: false
        explode: true
      - name: explain
        schema:
          type: boolean
          default: true
        in: query
        description: False for the pieces alone, as for a puzzle.
        required: false
        deprecated: false
        explode: true
      responses:
        '200':
          description: An SVG that needs no other file.
          content:
            image/svg+xml:
              schema:
                type: string
          headers:
            CACHE-CONTROL:
              description: A picture may be kept for a day.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '`malformed_request`: the request cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: 'The rules forbid it: `invalid_board`, `illegal_move` or `invalid_claim`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      operationId: get_diagram
  /healthz:
    get:
      tags:
      - Status
      summary: Ask whether the server is alive
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
      operationId: get_health
  /readyz:
    get:
      tags:
      - Status
      summary: Ask whether the store answers
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: '`store_unavailable` or `at_capacity`: try again later.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      operationId: get_readiness
  /metrics:
    get:
      tags:
      - Status
      summary: Read the Prometheus metrics
      responses:
        '200':
          description: This server's metrics, as Prometheus text.
          content:
            text/plain; version=0.0.4; charset=utf-8:
              schema:
                type: string
      operationId: get_metrics
components:
  schemas:
    BatchResult:
      type: object
      description: A verdict, which has `checkmate`, or a problem, which has `code`.
      anyOf:
      - $ref: '#/components/schemas/Verdict'
      - $ref: '#/components/schemas/Problem'
    BatchResults:
      type: object
      title: BatchResults
      description: The answers to a batch.
      required:
      - results
      properties:
        results:
          type: array
          description: One for each board, in order.
          items:
            $ref: '#/components/schemas/BatchResult'
      example:
        results:
        - attackers:
          - color: white
            position:
              column: d
              row: 8
            type: rook
          checkmate: true
          explanation:
            defences:
            - by:
              - color: white
                position:
                  column: b
                  row: 2
                type: bishop
              kind: block
              message: 'The rook on g7 cannot block on g8: it is pinned by the bishop on b2.'
              piece:
                color: black
                position:
                  column: g
                  row: 7
                type: rook
              reason: pinned
              to: g8
            escapes: []
            flights:
            - by:
              - color: black
                position:
                  column: g
                  row: 7
                type: rook
              message: 'The king cannot go to g7: its own rook stands there.'
              reason: occupied
              square: g7
            - by:
              - color: black
                position:
                  column: h
                  row: 7
                type: pawn
              message: 'The king cannot go to h7: its own pawn stands there.'
              reason: occupied
              square: h7
            - by:
              - color: white
                position:
                  column: d
                  row: 8
                type: rook
              message: 'The king cannot go to g8: it would be attacked by the rook on d8.'
              reason: attacked
              square: g8
            king:
              color: black
              position:
                column: h
                row: 8
              type: king
            patterns:
            - back_rank
            - pure
            - model
            sentences:
            - 'White wins: the black king on h8 is mated by the rook on d8.'
            - 'The king cannot go to g7: its own rook stands there.'
            - 'The king cannot go to h7: its own pawn stands there.'
            - 'The king cannot go to g8: it would be attacked by the rook on d8.'
            - 'The rook on g7 cannot block on g8: it is pinned by the bishop on b2.'
            - No other piece can take an attacker or step between it and the king.
            summary: 'White wins: the black king on h8 is mated by the rook on d8.'
          fen: 3R3k/6rp/8/8/8/8/1B6/K7
          status: checkmate
          warnings: []
          winner: white
        - code: invalid_board
          detail: Black has no king.
          index: 1
          status: 422
          title: Invalid board
    Board:
      type: object
      title: Board
      description: |-
        A board: either `pieces` or `fen`. Letter case, key order, extra keys, comments, trailing commas
        and rows given as strings make no difference.
      properties:
        pieces:
          type: array
          description: The pieces, in any order.
          items:
            $ref: '#/components/schemas/Piece'
        fen:
          type: string
          description: A FEN, whose trailing fields may be left out.
        turn:
          description: The side to move. With none, each king is judged on its own.
          allOf:
          - $ref: '#/components/schemas/Color'
          - description: The side to move. With none, each king is judged on its own.
      example:
        pieces:
        - color: white
          position:
            column: e
            row: 1
          type: king
        - color: black
          position:
            column: g
            row: 7
          type: pawn
        - color: black
          position:
            column: h
            row: 7
          type: pawn
        - color: white
          position:
            column: d
            row: 8
          type: rook
        - color: black
          position:
            column: h
            row: 8
          type: king
    Color:
      type: string
      description: A side.
      enum:
      - white
      - black
    Column:
      type: string
      description: A column of the board.
      enum:
      - a
      - b
      - c
      - d
      - e
      - f
      - g
      - h
    ConqueringPieces:
      type: object
      title: ConqueringPieces
      description: The pieces that attacked a mated king, by type.
      required:
      - king
      - queen
      - rook
      - bishop
      - knight
      - pawn
      properties:
        king:
          type: integer
          format: uint64
          description: Kings. Always 0, since a board on which the kings touch is invalid.
        queen:
          type: integer
          format: uint64
          description: Queens.
        rook:
          type: integer
          format: uint64
          description: Rooks.
        bishop:
          type: integer
          format: uint64
          description: Bishops.
        knight:
          type: integer
          format: uint64
          description: Knights.
        pawn:
          type: integer
          format: uint64
          description: Pawns.
    Defence:
      type: object
      title: Defence
      description: A capture or block that fails.
      required:
      - kind
      - piece
      - to
      - reason
      - by
      - message
      properties:
        kind:
          type: string
          description: '`capture` or `block`.'
        piece:
          description: The piece that would move.
          allOf:
          - $ref: '#/components/schemas/Piece'
          - description: The piece that would move.
        to:
          type: string
          description: Where it would land.
        reason:
          type: string
          description: '`pinned`, `double_check`, or for en passant `uncovers_check`.'
        by:
          type: array
          description: The pieces that would attack the king after it.
          items:
            $ref: '#/components/schemas/Piece'
        message:
          type: string
          description: The same, in words.
    Escape:
      type: object
      title: Escape
      description: A move out of check.
      required:
      - kind
      - piece
      - from
      - to
      - uci
      - message
      properties:
        kind:
          type: string
          description: '`flight`, `capture` or `block`.'
        piece:
          description: The piece that moves.
          allOf:
          - $ref: '#/components/schemas/Piece'
          - description: The piece that moves.
        from:
          type: string
          description: Where it starts.
        to:
          type: string
          description: Where it lands.
        uci:
          type: string
          description: The move in UCI.
        message:
          type: string
          description: The same, in words.
    Explanation:
      type: object
      title: Explanation
      description: Why a board has its verdict.
      required:
      - summary
      - flights
      - defences
      - escapes
      - patterns
      - sentences
      properties:
        summary:
          type: string
          description: The verdict in one sentence.
        king:
          description: The king that is mated, checked or stalemated, or null.
          nullable: true
          allOf:
          - $ref: '#/components/schemas/Piece'
          - description: The king that is mated, checked or stalemated, or null.
            nullable: true
        flights:
          type: array
          description: The squares round that king that it cannot go to.
          items:
            $ref: '#/components/schemas/Flight'
        defences:
          type: array
          description: The captures and blocks that a piece could reach, but that fail.
          items:
            $ref: '#/components/schemas/Defence'
        escapes:
          type: array
          description: Every move out of check.
          items:
            $ref: '#/components/schemas/Escape'
        patterns:
          type: array
          description: The mate's classical names, such as `smothered`. New ones may appear.
          items:
            type: string
        sentences:
          type: array
          description: The whole argument in plain words.
          items:
            type: string
    Flight:
      type: object
      title: Flight
      description: A square next to the king that is closed to it.
      required:
      - square
      - reason
      - by
      - message
      properties:
        square:
          type: string
          description: The square, such as `e7`.
        reason:
          type: string
          description: '`occupied` by the king''s own piece, empty and `attacked`, or holding a `defended` piece.'
        by:
          type: array
          description: The piece that occupies it, or all that would attack the king there.
          items:
            $ref: '#/components/schemas/Piece'
        message:
          type: string
          description: The same, in words.
    Health:
      type: object
      title: Health
      description: A probe's answer.
      required:
      - status
      properties:
        status:
          type: string
          description: Always `ok`.
    Move:
      type: object
      title: Move
      description: A move.
      required:
      - uci
      - san
      - from
      - to
      properties:
        uci:
          type: string
          description: In UCI, such as `e7e8q`. Chess960 castling is written as king takes rook.
        san:
          type: string
          description: In standard algebraic notation, such as `e8=Q+`.
        from:
          type: string
          description: The square that the piece leaves.
        to:
          type: string
          description: The square that it goes to; the rook's in Chess960 castling.
        promotion:
          type: string
          description: 'What a pawn becomes: `queen`, `rook`, `bishop` or `knight`.'
          nullable: true
    Orientation:
      type: string
      description: The side whose first row is at the bottom of a picture.
      enum:
      - white
      - black
    Piece:
      type: object
      title: Piece
      description: A piece on its square.
      required:
      - type
      - position
      - color
      properties:
        type:
          description: What it is.
          allOf:
          - $ref: '#/components/schemas/PieceType'
          - description: What it is.
        position:
          description: Where it stands.
          allOf:
          - $ref: '#/components/schemas/Square'
          - description: Where it stands.
        color:
          description: Whose it is.
          allOf:
          - $ref: '#/components/schemas/Color'
          - description: Whose it is.
    PieceType:
      type: string
      description: A type of piece.
      enum:
      - king
      - queen
      - rook
      - bishop
      - knight
      - pawn
    Position:
      type: object
      title: Position
      description: 'A position: how it stands, the moves that led to it, and those that lead on.'
      required:
      - fen
      - variant
      - turn
      - status
      - over
      - claimable
      - warnings
      - legal_moves
      - moves
      properties:
        fen:
          type: string
          description: The position; X-FEN in Chess960. It names an en passant square only if the capture is legal.
        variant:
          type: string
          description: '`standard`, `chess960` or `king_of_the_hill`.'
        turn:
          type: string
          description: 'The side to move: `white` or `black`.'
        status:
          type: string
          description: |-
            `active`, `check`, `checkmate`, `stalemate`, `draw` or `variant_end`; in games also
            `resigned`, `timeout` or `aborted`.
        winner:
          type: string
          description: '`white` or `black`, once a side has won.'
          nullable: true
        over:
          type: boolean
          description: Whether play has ended.
        reason:
          type: string
          description: |-
            Why it is a `draw`: `insufficient_material`, `dead_position`, `fivefold_repetition` or
            `seventy_five_moves`; in games also `agreement`, `threefold_repetition`, `fifty_moves`,
            `timeout_without_mating_chance` or `resignation_without_mating_chance`.
          nullable: true
        claimable:
          type: array
          description: 'The draws that the side to move may claim: `threefold_repetition`, `fifty_moves`.'
          items:
            type: string
        warnings:
          type: array
          description: What was assumed or dropped, and whether the moves went on past a draw.
          items:
            $ref: '#/components/schemas/PositionWarning'
        legal_moves:
          type: array
          description: Every legal move, ordered by `uci`.
          items:
            $ref: '#/components/schemas/Move'
        moves:
          type: array
          description: The moves played.
          items:
            $ref: '#/components/schemas/Move'
      example:
        claimable: []
        fen: rnbqkbnr/ppppp1pp/5p2/7Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2
        legal_moves:
        - from: g7
          promotion: null
          san: g6
          to: g6
          uci: g7g6
        moves:
        - from: e2
          promotion: null
          san: e4
          to: e4
          uci: e2e4
        - from: f7
          promotion: null
          san: f6
          to: f6
          uci: f7f6
        - from: d1
          promotion: null
          san: Qh5+
          to: h5
          uci: d1h5
        over: false
        reason: null
        status: check
        turn: black
        variant: standard
        warnings: []
        winner: null
    PositionRequest:
      type: object
      title: PositionRequest
      description: A position, and moves to play from it.
      properties:
        fen:
          type: string
          description: |-
            A FEN, X-FEN or Shredder-FEN. Trailing fields may be missing. By default, the starting
            position.
          nullable: true
        variant:
          type: string
          description: '`standard` (the default), `chess960` or `king_of_the_hill`.'
          nullable: true
        moves:
          type: array
          description: Moves in SAN, UCI or long algebraic, as people type them.
          items:
            type: string
          nullable: true
      example:
        moves:
        - e4
        - f7f6
        - Qh5+
    PositionWarning:
      type: object
      title: PositionWarning
      description: Something odd that did not prevent an answer.
      required:
      - code
      - message
      properties:
        code:
          type: string
          description: A stable name.
        message:
          type: string
          description: The warning, in words.
    Problem:
      type: object
      title: Problem
      description: An error, as in RFC 9457. Act on `code`, and show `detail` to people.
      required:
      - status
      - code
      - title
      - detail
      properties:
        status:
          type: integer
          format: uint16
          description: The HTTP status.
        code:
          type: string
          description: A stable name for the kind of error, such as `invalid_board`. New ones may appear.
        title:
          type: string
          description: The kind of error, in words.
        detail:
          type: string
          description: What went wrong this time.
        errors:
          type: array
          description: Each fault, where there can be several.
          default: []
          items:
            $ref: '#/components/schemas/ProblemFault'
        reason:
          type: string
          description: A stable name for why a move is illegal.
        index:
          type: integer
          format: uint64
          description: Which item of a list is at fault, counted from 0.
        line:
          type: integer
          format: uint64
          description: The line of the text at fault, counted from 1.
        column:
          type: integer
          format: uint64
          description: The column in that line, counted from 1.
        source:
          type: string
          description: The file and line that the input came from. Only the command line gives it.
        game:
          type: integer
          format: uint64
          description: Which game of a PGN file is at fault, counted from 1.
        move:
          type: string
          description: The move at fault, as it was written.
      example:
        code: invalid_board
        detail: Black has no king
        errors:
        - code: missing_king
          message: Black has no king
          pointer: /pieces
        status: 422
        title: Invalid board
    ProblemFault:
      type: object
      title: ProblemFault
      description: One of the faults behind a problem.
      required:
      - code
      - message
      - pointer
      properties:
        code:
          type: string
          description: A stable name for the fault, such as `missing_king`. New ones may appear.
        message:
          type: string
          description: The fault, in words.
        pointer:
          type: string
          description: A JSON pointer to the part of the request at fault. Empty for the whole document.
        squares:
          type: array
          description: The squares of a board that the fault is about, such as `e4`.
          default: []
          items:
            type: string
    Square:
      type: object
      title: Square
      description: A square.
      required:
      - row
      - column
      properties:
        row:
          type: integer
          format: uint8
          description: From 1, White's back rank, to 8.
          maximum: 8.0
          minimum: 1.0
        column:
          description: From a, on White's left, to h.
          allOf:
          - $ref: '#/components/schemas/Column'
          - description: From a, on White's left, to h.
    Statistics:
      type: object
      title: Statistics
      description: What the detector has seen, summed over every server that shares the store.
      required:
      - win_distribution
      - conquering_pieces
      - invalid_boards
      - invalid_reasons
      - store
      properties:
        win_distribution:
          description: Each valid board adds one.
          allOf:
          - $ref: '#/components/schemas/WinDistribution'
          - description: Each valid board adds one.
        conquering_pieces:
          description: Each mate adds one for each piece that attacks the mated king.
          allOf:
          - $ref: '#/components/schemas/ConqueringPieces'
          - description: Each mate adds one for each piece that attacks the mated king.
        invalid_boards:
          type: integer
          format: uint64
          description: How many boards were invalid.
        invalid_reasons:
          type: object
          description: How many boards had each kind of fault. Kinds that were never seen are left out.
          additionalProperties:
            type: integer
            format: uint64
        store:
          type: string
          description: The kind of store, such as `memory` or `redis`.
      example:
        conquering_pieces:
          bishop: 0
          king: 0
          knight: 0
          pawn: 0
          queen: 3
          rook: 1
        invalid_boards: 2
        invalid_reasons:
          missing_king: 2
        store: redis
        win_distribution:
          black: 1
          no_checkmate: 10
          white: 3
    Verdict:
      type: object
      title: Verdict
      description: Whether a board is checkmate, and who wins.
      required:
      - checkmate
      - status
      - attackers
      - fen
      - warnings
      properties:
        checkmate:
          type: boolean
          description: Whether a king is mated.
        winner:
          description: The side that has mated, or null.
          nullable: true
          allOf:
          - $ref: '#/components/schemas/Color'
          - description: The side that has mated, or null.
            nullable: true
        status:
          description: How the board stands.
          allOf:
          - $ref: '#/components/schemas/VerdictStatus'
          - description: How the board stands.
        attackers:
          type: array
          description: The pieces that attack the mated king or, with no mate, that give check.
          items:
            $ref: '#/components/schemas/Piece'
        fen:
          type: string
          description: The board as a FEN; the placement alone if no turn was given.
        warnings:
          type: array
          description: What is odd about the board.
          items:
            $ref: '#/components/schemas/Warning'
        explanation:
          description: The reasons, if they were asked for.
          allOf:
          - $ref: '#/components/schemas/Explanation'
          - description: The reasons, if they were asked for.
      example:
        attackers:
        - color: white
          position:
            column: d
            row: 8
          type: rook
        checkmate: true
        explanation:
          defences:
          - by:
            - color: white
              position:
                column: b
                row: 2
              type: bishop
            kind: block
            message: 'The rook on g7 cannot block on g8: it is pinned by the bishop on b2.'
            piece:
              color: black
              position:
                column: g
                row: 7
              type: rook
            reason: pinned
            to: g8
          escapes: []
          flights:
          - by:
            - color: black
              position:
                column: g
                row: 7
              type: rook
            message: 'The king cannot go to g7: its own rook stands there.'
            reason: occupied
            square: g7
          - by:
            - color: black
              position:
                column: h
                row: 7
              type: pawn
            message: 'The king cannot go to h7: its own pawn stands there.'
            reason: occupied
            square: h7
          - by:
            - color: white
              position:
                column: d
                row: 8
              type: rook
            message: 'The king cannot go to g8: it would be attacked by the rook on d8.'
            reason: attacked
            square: g8
          king:
            color: black
            position:
              column: h
              row: 8
            type: king
          patterns:
          - back_rank
          - pure
          - model
          sentences:
          - 'White wins: the black king on h8 is mated by the rook on d8.'
          - 'The king cannot go to g7: its own rook stands there.'
          - 'The king cannot go to h7: its own pawn stands there.'
          - 'The king cannot go to g8: it would be attacked by the rook on d8.'
          - 'The rook on g7 cannot block on g8: it is pinned by the bishop on b2.'
          - No other piece can take an attacker or step between it and the king.
          summary: 'White wins: the black king on h8 is mated by the rook on d8.'
        fen: 3R3k/6rp/8/8/8/8/1B6/K7
        status: checkmate
        warnings: []
        winner: white
    VerdictStatus:
      type: string
      description: How a board stands. Stalemate is reported only if a turn was given.
      enum:
      - checkmate
      - check
      - stalemate
      - active
    Warning:
      type: object
      title: Warning
      description: Something odd that did not prevent an answer.
      required:
      - code
      - message
      properties:
        code:
          type: string
          description: A stable name, such as `pawn_on_back_rank`. New ones may appear.
        message:
          type: string
          description: The warning, in words.
    WinDistribution:
      type: object
      title: WinDistribution
      description: The valid boards, by winner.
      required:
      - white
      - black
      - no_checkmate
      properties:
        white:
          type: integer
          format: uint64
          description: Boards on which White has mated.
        black:
          type: integer
          format: uint64
          description: Boards on which Black has mated.
        no_checkmate:
          type: integer
          format: uint64
          description: Boards with no mate.
