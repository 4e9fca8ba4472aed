openapi: 3.0.0
info:
  title: checkmate
  description: |-
    A chess arbiter: checkmate detector, referee, mate solver and game server.

    A body is the document itself, not a form, and is read whatever its `Content-Type`.
    Every error is an RFC 9457 problem with a stable `code`, and every response has an `X-Request-Id`.
    New fields and new enum values may appear in any release, so ignore those that you do not know.
  version: 0.1.0
  license:
    name: MIT
servers:
- url: /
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
        statistics. An invalid board is counted too, and its answer lists every fault. Any `moves` are
        played first. The body may also be a FEN, or one question in another format that
        `/positions/read` knows. A variant other than Chess960 is refused, and not counted.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: explain
        schema:
          type: boolean
          default: false
        in: query
        description: Also say why each defence fails, or list every way out of the check.
        required: false
        deprecated: false
        explode: true
      - name: count
        schema:
          type: boolean
          default: true
        in: query
        description: False to judge without counting, as in a smoke test.
        required: false
        deprecated: false
        explode: true
      - name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
          minLength: 1
        in: header
        description: |-
          Any text that is new for each request, such as a UUID. A repeat from the same client,
          with the same key and body, gets the same answer and is not counted again.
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
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Statistics:
              description: '`stored` once the store has the count. `held` if the store did not answer, and the count waits on this server. It is left out if nothing was counted, as with `count=false`.'
              deprecated: false
              schema:
                type: string
                enum:
                - stored
                - held
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: |-
            - `invalid_board`: The board has no single answer: `errors` lists each fault.
            - `illegal_move`: The rules forbid the move: `reason` says why.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Statistics:
              description: '`stored` once the store has the count. `held` if the store did not answer, and the count waits on this server. It is left out if nothing was counted, as with `count=false`.'
              deprecated: false
              schema:
                type: string
                enum:
                - stored
                - held
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: judge_board
  /checkmate/detector/batch:
    post:
      tags:
      - Detector
      summary: Judge many boards
      description: |-
        Takes a JSON array, JSON Lines or any other format that `/positions/read` knows, of up to
        10,000 boards and 32 MiB. A bad board gets a problem in its place, and the others are still
        judged and counted. Each result repeats its board's `id`.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: explain
        schema:
          type: boolean
          default: false
        in: query
        description: Also explain each verdict.
        required: false
        deprecated: false
        explode: true
      - name: count
        schema:
          type: boolean
          default: true
        in: query
        description: False to judge without counting, as in a smoke test.
        required: false
        deprecated: false
        explode: true
      - name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
          minLength: 1
        in: header
        description: |-
          Any text that is new for each request, such as a UUID. A repeat from the same client,
          with the same key and body, gets the same answer and is not counted again.
        required: false
        deprecated: false
        explode: true
      - name: format
        schema:
          type: string
        in: query
        description: '`json`, `fen`, `table`, `pgn`, `popeye` or `olive`, where the content leaves a doubt.'
        required: false
        deprecated: false
        explode: true
      - name: encoding
        schema:
          type: string
        in: query
        description: The text's encoding, such as `windows-1251`, unless it is UTF-8.
        required: false
        deprecated: false
        explode: true
      - name: language
        schema:
          type: string
        in: query
        description: The language of the piece letters in its moves, such as `de`.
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
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Statistics:
              description: '`stored` once the store has the count. `held` if the store did not answer, and the count waits on this server. It is left out if nothing was counted, as with `count=false`.'
              deprecated: false
              schema:
                type: string
                enum:
                - stored
                - held
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: judge_boards
  /checkmate/stats:
    get:
      tags:
      - Detector
      summary: Read the statistics
      description: |-
        Wins, conquering pieces and invalid boards, over every server that shares the store. They
        include each verdict that was marked `Statistics: stored`.

        With `from` or `to`, they are those of that range of days in UTC, and both ends count. Counts
        from before days were kept are in no range.

        With `Accept: text/csv`, they come as a table.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: from
        schema:
          type: string
          format: date
        in: query
        description: The first day, such as `2026-12-01`.
        required: false
        deprecated: false
        explode: true
      - name: to
        schema:
          type: string
          format: date
        in: query
        description: The last day.
        required: false
        deprecated: false
        explode: true
      - name: by
        schema:
          $ref: '#/components/schemas/Period'
        in: query
        description: '`day` adds each day''s own statistics.'
        required: false
        deprecated: false
        explode: true
      responses:
        '200':
          description: The statistics. As CSV they have a header row, and one row for the totals or for each day.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Statistics'
            text/csv; charset=utf-8:
              schema:
                type: string
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            VARY:
              description: '`Accept`, since it chooses the content type.'
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: get_statistics
  /checkmate/solver:
    post:
      tags:
      - Solver
      summary: Find a forced mate
      description: |-
        Proves the shortest mate within `max_moves` for the side to move, or that there is none, and
        lists every first move that forces one. White moves first if no turn is given. The search is
        exact: when time runs out it says `undecided`, or that the keys are incomplete.

        With `any` it proves one mate and stops, which reaches far longer ones. `stipulation` asks
        for a helpmate, a selfmate or a stalemate, and `tree` for the whole solution. With a `stipulation`, `flaws`
        says how the problem falls short of it. With `twins`, the answer is the first twin's, and has the others.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Puzzle'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Solution'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: |-
            - `invalid_board`: The board has no single answer: `errors` lists each fault.
            - `illegal_move`: The rules forbid the move: `reason` says why.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: solve_mate
  /positions/winnability:
    post:
      tags:
      - Solver
      summary: Ask whether each side can still mate
      description: |-
        Looks for any series of legal moves, however poor, that ends in each side's mate. A position
        is dead if neither has one (article 5.2.2), and a side without one cannot win on time or by
        resignation (articles 6.9 and 5.1.2).
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WinnabilityRequest'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Winnability'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: |-
            - `invalid_board`: The board has no single answer: `errors` lists each fault.
            - `illegal_move`: The rules forbid the move: `reason` says why.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: judge_winnability
  /positions/reachability:
    post:
      tags:
      - Solver
      summary: Ask whether a game could reach a position
      description: |-
        Gives a game of standard chess from the usual start that ends in the position, or a reason why
        there is none. When time runs out it says `undecided`, and never guesses. With no side to move,
        either will do. The move counters play no part.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReachabilityRequest'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reachability'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: |-
            - `invalid_board`: The board has no single answer: `errors` lists each fault.
            - `illegal_move`: The rules forbid the move: `reason` says why.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: judge_reachability
  /positions:
    post:
      tags:
      - Positions
      summary: Referee a position
      description: |-
        Plays `moves` from `fen`, and answers with the status, the legal moves and the draws that may
        be claimed. Nothing is stored. The moves may go on past an automatic draw, with a warning.
        A move that cannot be played is a 422 with its `index` and a `reason`.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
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
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: |-
            - `invalid_board`: The board has no single answer: `errors` lists each fault.
            - `illegal_move`: The rules forbid the move: `reason` says why.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: referee_position
  /positions/batch:
    post:
      tags:
      - Positions
      summary: Referee many positions
      description: |-
        Takes a JSON array, JSON Lines or any other format that `/positions/read` knows, of up to
        10,000 positions and 2 MiB. A bad one gets a problem in its place, whose `index` is that of
        the move at fault, if any.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: format
        schema:
          type: string
        in: query
        description: '`json`, `fen`, `table`, `pgn`, `popeye` or `olive`, where the content leaves a doubt.'
        required: false
        deprecated: false
        explode: true
      - name: encoding
        schema:
          type: string
        in: query
        description: The text's encoding, such as `windows-1251`, unless it is UTF-8.
        required: false
        deprecated: false
        explode: true
      - name: language
        schema:
          type: string
        in: query
        description: The language of the piece letters in its moves, such as `de`.
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              type: array
              items:
                $ref: '#/components/schemas/PositionRequest'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PositionResults'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: referee_positions
  /positions/read:
    post:
      tags:
      - Positions
      summary: Say what a text holds
      description: |-
        Reads a pasted text or a file as every other route would: JSON boards, FEN or EPD lines, a
        table, games, or problems from Popeye or Olive. It gives the format, and each of up to 10,000
        questions or its fault. It takes 2 MiB, and judges and counts nothing.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: format
        schema:
          type: string
        in: query
        description: '`json`, `fen`, `table`, `pgn`, `popeye` or `olive`, where the content leaves a doubt.'
        required: false
        deprecated: false
        explode: true
      - name: encoding
        schema:
          type: string
        in: query
        description: The text's encoding, such as `windows-1251`, unless it is UTF-8.
        required: false
        deprecated: false
        explode: true
      - name: language
        schema:
          type: string
        in: query
        description: The language of the piece letters in its moves, such as `de`.
        required: false
        deprecated: false
        explode: true
      requestBody:
        description: The text.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
              example: |
                id,fen,stipulation
                Morphy,kbK5/pp6/1P6/8/8/8/8/R7,#2
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contents'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: read_questions
  /positions/claim:
    post:
      tags:
      - Positions
      summary: Rule on a claim of a draw
      description: |-
        Rules on threefold repetition and fifty moves as articles 9.2 and 9.3 of the Laws do, at any
        move of a game, with or without an intended move. A wrong claim is a 200 that says why.
        Nothing is stored.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DrawClaim'
        required: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClaimRuling'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: |-
            - `invalid_board`: The board has no single answer: `errors` lists each fault.
            - `illegal_move`: The rules forbid the move: `reason` says why.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: rule_on_claim
  /pgn:
    post:
      tags:
      - Positions
      summary: Read a PGN file
      description: |-
        Replays up to 10,000 games and 2 MiB, and lists each with its fault or its mate, or only
        those that a filter chooses. Nothing is stored. For larger files, run `checkmate pgn` or `checkmate puzzles`.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: game
        schema:
          type: integer
          format: uint32
          minimum: 1.0
        in: query
        description: Only this game of the file, counted from 1, with its `nodes`.
        required: false
        deprecated: false
        explode: true
      - name: moves
        schema:
          type: boolean
          default: false
        in: query
        description: Give every game's `nodes`, up to 100,000 moves in all.
        required: false
        deprecated: false
        explode: true
      - name: puzzles
        schema:
          type: integer
          format: uint32
          maximum: 5.0
          minimum: 1.0
        in: query
        description: |-
          Also find the mates in up to this many moves, 1 to 5, that have exactly one key. The
          search ends after the solver's default time, or 2,000 puzzles.
        required: false
        deprecated: false
        explode: true
      - name: missed
        schema:
          type: boolean
          default: false
        in: query
        description: 'With `puzzles`: every mate that the player missed, however many keys it has.'
        required: false
        deprecated: false
        explode: true
      - name: name_openings
        schema:
          type: boolean
          default: false
        in: query
        description: Give each game's `opening`.
        required: false
        deprecated: false
        explode: true
      - name: filter
        schema:
          $ref: '#/components/schemas/GameFilter'
        in: query
        description: Which games are wanted.
        required: false
        deprecated: false
        explode: true
      - name: mend
        schema:
          type: boolean
          default: false
        in: query
        description: |-
          Also find the `repairs` of each game with a slip, and give every game as `pgn`. The
          search ends after a fixed amount of work, which is enough for some hundreds of slips.
        required: false
        deprecated: false
        explode: true
      - name: ends_in
        schema:
          type: string
        in: query
        description: 'With `mend`: a FEN with the pieces of the final position.'
        required: false
        deprecated: false
        explode: true
      - name: encoding
        schema:
          type: string
        in: query
        description: The file's encoding, such as `windows-1251`, unless it is UTF-8 or Latin-1.
        required: false
        deprecated: false
        explode: true
      - name: language
        schema:
          type: string
        in: query
        description: The language of the piece letters, such as `de`.
        required: false
        deprecated: false
        explode: true
      requestBody:
        description: PGN text.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
              example: |
                [White "Fool"]
                [Result "0-1"]

                1. f3 e5 2. g4?? (2. e4) Qh4# 0-1
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Archive'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: read_pgn
  /pgn/explore:
    post:
      tags:
      - Positions
      summary: Explore a PGN file's moves
      description: |-
        Counts the moves that up to 10,000 games and 2 MiB played from a position, with their results,
        as Lichess's explorer does. Nothing is stored. For larger files, run `checkmate explore`.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: after
        schema:
          type: string
        in: query
        description: The moves that lead to the position, such as `1. e4 c5` or `e2e4,c7c5`.
        required: false
        deprecated: false
        explode: true
      - name: fen
        schema:
          type: string
        in: query
        description: Where those moves start, unless it is the usual start.
        required: false
        deprecated: false
        explode: true
      - name: variant
        schema:
          type: string
        in: query
        description: The variant, unless it is standard chess.
        required: false
        deprecated: false
        explode: true
      - name: depth
        schema:
          type: integer
          format: uint32
          maximum: 40.0
          minimum: 1.0
        in: query
        description: How many plies to follow. The default is 1, and a tree has at most 20,000 moves.
        required: false
        deprecated: false
        explode: true
      - name: filter
        schema:
          $ref: '#/components/schemas/GameFilter'
        in: query
        description: Which games are counted.
        required: false
        deprecated: false
        explode: true
      - name: encoding
        schema:
          type: string
        in: query
        description: The file's encoding, such as `windows-1251`, unless it is UTF-8 or Latin-1.
        required: false
        deprecated: false
        explode: true
      - name: language
        schema:
          type: string
        in: query
        description: The language of the piece letters, such as `de`.
        required: false
        deprecated: false
        explode: true
      requestBody:
        description: PGN text.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
              example: |
                [White "Fool"]
                [Result "0-1"]

                1. f3 e5 2. g4?? (2. e4) Qh4# 0-1
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Explorer'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: |-
            - `invalid_board`: The board has no single answer: `errors` lists each fault.
            - `illegal_move`: The rules forbid the move: `reason` says why.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: explore_pgn
  /games:
    post:
      tags:
      - Games
      summary: Create a game
      description: Each seat is a person, who gets a token, or an engine. The creator also gets the arbiter's token.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
        required: false
      responses:
        '201':
          description: The game, and its tokens.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedGame'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            LOCATION:
              description: The game's path.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: '- `invalid_board`: The board has no single answer: `errors` lists each fault.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: create_game
    get:
      tags:
      - Games
      summary: Find games
      description: |-
        Those that were created as `listed`, or for an admin key all, newest first. Names match whole,
        in any letter case, with or without their accents.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: status
        schema:
          $ref: '#/components/schemas/GameStage'
        in: query
        description: Only the games that go on, or only those that are over.
        required: false
        deprecated: false
        explode: true
      - name: player
        schema:
          type: string
        in: query
        description: The name of either player.
        required: false
        deprecated: false
        explode: true
      - name: event
        schema:
          type: string
        in: query
        description: The `Event` tag.
        required: false
        deprecated: false
        explode: true
      - name: limit
        schema:
          type: integer
          format: uint32
          maximum: 100.0
          minimum: 1.0
        in: query
        description: How many games a page may have. It is 20 by default.
        required: false
        deprecated: false
        explode: true
      - name: cursor
        schema:
          type: string
        in: query
        description: The `next` of the page before.
        required: false
        deprecated: false
        explode: true
      - name: format
        schema:
          $ref: '#/components/schemas/ListFormat'
        in: query
        description: '`json`, the default, or `pgn` for every match as one PGN, whatever the limit.'
        required: false
        deprecated: false
        explode: true
      responses:
        '200':
          description: The games. A PGN that cannot be finished ends as a broken transfer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameList'
            application/x-chess-pgn; charset=utf-8:
              schema:
                type: string
                format: binary
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            CONTENT-DISPOSITION:
              description: For a PGN, a name to save it under.
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: find_games
  /games/{id}:
    get:
      tags:
      - Games
      summary: Read a game
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - {}
      operationId: get_game
    delete:
      tags:
      - Games
      summary: Delete a game
      description: Finished or not. Its streams end.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      responses:
        '204':
          description: The game is gone.
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: |-
            - `missing_token`: Send the game's token as `Authorization: Bearer TOKEN`.
            - `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `admin_only`: This needs an admin key, or the token of the game's arbiter.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ArbiterToken: []
      - ApiKey: []
      operationId: delete_game
  /games/{id}/pgn:
    get:
      tags:
      - Games
      summary: Export a game as PGN
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      responses:
        '200':
          description: The game in export format.
          content:
            application/x-chess-pgn; charset=utf-8:
              schema:
                type: string
            text/plain; charset=utf-8:
              schema:
                type: string
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            CONTENT-DISPOSITION:
              description: A name to save it under.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - {}
      operationId: get_game_pgn
  /games/{id}/positions/{ply}:
    get:
      tags:
      - Games
      summary: Read an earlier position of a game
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: ply
        schema:
          type: integer
          format: uint32
        in: path
        description: How many moves have been played in it, counting each side's.
        required: true
        deprecated: false
        explode: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Position'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - {}
      operationId: get_game_position
  /games/{id}/moves:
    post:
      tags:
      - Games
      summary: Play a move
      description: |-
        The answer comes once the move is stored. After a 503 the outcome is unknown: send the move
        again with its `version`, and it is played at most once. Like every action, it takes
        `Prefer: return=minimal`, for an answer that has only the last move.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: prefer
        schema:
          type: string
        in: header
        description: '`return=minimal` asks for the game with only its last move.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      responses:
        '200':
          description: 'The game. With `Prefer: return=minimal`, its `moves` has only the last.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            preference-applied:
              description: '`return=minimal`, if the answer is.'
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_token`: Send the game''s token as `Authorization: Bearer TOKEN`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: |-
            - `not_your_turn`: Only the side to move may do this.
            - `game_over`: A finished game takes no more actions.
            - `stale_version`: The game has changed since that `version`: read it again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: '- `illegal_move`: The rules forbid the move: `reason` says why.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - SeatToken: []
      operationId: play_move
  /games/{id}/seat:
    get:
      tags:
      - Games
      summary: Ask which seat a token holds
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeldSeat'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_token`: Send the game''s token as `Authorization: Bearer TOKEN`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - SeatToken: []
      operationId: get_seat
  /games/{id}/invitations:
    post:
      tags:
      - Games
      summary: Invite a guest to your seat
      description: |-
        The code is good for one join, so it can be sent where others may read it later. It replaces
        any earlier code for the seat. Your own token stays good.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Invitation'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_token`: Send the game''s token as `Authorization: Bearer TOKEN`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: '- `game_over`: A finished game takes no more actions.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - SeatToken: []
      operationId: invite
  /games/{id}/join:
    post:
      tags:
      - Games
      summary: Take up an invitation
      description: The guest gets a token of their own, and any earlier guest's stops working.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Guest'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: '- `game_over`: A finished game takes no more actions.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - {}
      operationId: join
  /games/{id}/resign:
    post:
      tags:
      - Games
      summary: Resign
      description: It is a draw if the opponent could not mate by any series of legal moves.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: prefer
        schema:
          type: string
        in: header
        description: '`return=minimal` asks for the game with only its last move.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
        required: false
      responses:
        '200':
          description: 'The game. With `Prefer: return=minimal`, its `moves` has only the last.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            preference-applied:
              description: '`return=minimal`, if the answer is.'
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_token`: Send the game''s token as `Authorization: Bearer TOKEN`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: |-
            - `game_over`: A finished game takes no more actions.
            - `stale_version`: The game has changed since that `version`: read it again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - SeatToken: []
      operationId: resign
  /games/{id}/cancel:
    post:
      tags:
      - Games
      summary: Cancel a game that has not begun
      description: Until both sides have moved, either player may abort the game. It then has no result.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: prefer
        schema:
          type: string
        in: header
        description: '`return=minimal` asks for the game with only its last move.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
        required: false
      responses:
        '200':
          description: 'The game. With `Prefer: return=minimal`, its `moves` has only the last.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            preference-applied:
              description: '`return=minimal`, if the answer is.'
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_token`: Send the game''s token as `Authorization: Bearer TOKEN`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: |-
            - `game_over`: A finished game takes no more actions.
            - `stale_version`: The game has changed since that `version`: read it again.
            - `too_late`: A game in which both sides have moved cannot be cancelled, nor an offer of a draw withdrawn.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - SeatToken: []
      operationId: cancel_game
  /games/{id}/claim:
    post:
      tags:
      - Games
      summary: Claim a draw
      description: By threefold repetition or fifty moves, for the player to move. A wrong claim changes nothing.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: prefer
        schema:
          type: string
        in: header
        description: '`return=minimal` asks for the game with only its last move.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClaimRequest'
        required: false
      responses:
        '200':
          description: 'The game. With `Prefer: return=minimal`, its `moves` has only the last.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            preference-applied:
              description: '`return=minimal`, if the answer is.'
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_token`: Send the game''s token as `Authorization: Bearer TOKEN`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: |-
            - `not_your_turn`: Only the side to move may do this.
            - `game_over`: A finished game takes no more actions.
            - `stale_version`: The game has changed since that `version`: read it again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: |-
            - `illegal_move`: The rules forbid the move: `reason` says why.
            - `invalid_claim`: No draw may be claimed in this position.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - SeatToken: []
      operationId: claim_draw
  /games/{id}/offers/{offer}:
    post:
      tags:
      - Games
      summary: Offer a draw, an undo or a redo
      description: |-
        An offer stands until it is answered or withdrawn, or its receiver moves. An engine accepts
        undo and redo, and declines draws.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: offer
        schema:
          $ref: '#/components/schemas/OfferKind'
        in: path
        required: true
        deprecated: false
        explode: true
      - name: prefer
        schema:
          type: string
        in: header
        description: '`return=minimal` asks for the game with only its last move.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
        required: false
      responses:
        '200':
          description: 'The game. With `Prefer: return=minimal`, its `moves` has only the last.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            preference-applied:
              description: '`return=minimal`, if the answer is.'
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_token`: Send the game''s token as `Authorization: Bearer TOKEN`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: |-
            - `game_over`: A finished game takes no more actions.
            - `stale_version`: The game has changed since that `version`: read it again.
            - `nothing_to_undo`: The player has no move to take back.
            - `nothing_to_redo`: No move that was taken back can be played again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: '- `invalid_claim`: No draw may be claimed in this position.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - SeatToken: []
      operationId: make_offer
  /games/{id}/offers/{offer}/accept:
    post:
      tags:
      - Games
      summary: Accept an offer
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: offer
        schema:
          $ref: '#/components/schemas/OfferKind'
        in: path
        required: true
        deprecated: false
        explode: true
      - name: prefer
        schema:
          type: string
        in: header
        description: '`return=minimal` asks for the game with only its last move.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
        required: false
      responses:
        '200':
          description: 'The game. With `Prefer: return=minimal`, its `moves` has only the last.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            preference-applied:
              description: '`return=minimal`, if the answer is.'
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_token`: Send the game''s token as `Authorization: Bearer TOKEN`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: |-
            - `game_over`: A finished game takes no more actions.
            - `stale_version`: The game has changed since that `version`: read it again.
            - `no_offer`: No such offer stands.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: '- `invalid_claim`: No draw may be claimed in this position.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - SeatToken: []
      operationId: accept_offer
  /games/{id}/offers/{offer}/decline:
    post:
      tags:
      - Games
      summary: Decline an offer
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: offer
        schema:
          $ref: '#/components/schemas/OfferKind'
        in: path
        required: true
        deprecated: false
        explode: true
      - name: prefer
        schema:
          type: string
        in: header
        description: '`return=minimal` asks for the game with only its last move.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
        required: false
      responses:
        '200':
          description: 'The game. With `Prefer: return=minimal`, its `moves` has only the last.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            preference-applied:
              description: '`return=minimal`, if the answer is.'
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_token`: Send the game''s token as `Authorization: Bearer TOKEN`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: |-
            - `game_over`: A finished game takes no more actions.
            - `stale_version`: The game has changed since that `version`: read it again.
            - `no_offer`: No such offer stands.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - SeatToken: []
      operationId: decline_offer
  /games/{id}/offers/{offer}/withdraw:
    post:
      tags:
      - Games
      summary: Withdraw your request for an undo or a redo
      description: An offer of a draw cannot be withdrawn.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: offer
        schema:
          $ref: '#/components/schemas/OfferKind'
        in: path
        required: true
        deprecated: false
        explode: true
      - name: prefer
        schema:
          type: string
        in: header
        description: '`return=minimal` asks for the game with only its last move.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
        required: false
      responses:
        '200':
          description: 'The game. With `Prefer: return=minimal`, its `moves` has only the last.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            preference-applied:
              description: '`return=minimal`, if the answer is.'
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_token`: Send the game''s token as `Authorization: Bearer TOKEN`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: |-
            - `game_over`: A finished game takes no more actions.
            - `stale_version`: The game has changed since that `version`: read it again.
            - `no_offer`: No such offer stands.
            - `too_late`: A game in which both sides have moved cannot be cancelled, nor an offer of a draw withdrawn.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - SeatToken: []
      operationId: withdraw_offer
  /games/{id}/adjudicate:
    post:
      tags:
      - Games
      summary: Adjudicate a game
      description: The arbiter gives the result, whatever the board says.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: prefer
        schema:
          type: string
        in: header
        description: '`return=minimal` asks for the game with only its last move.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdjudicationRequest'
        required: true
      responses:
        '200':
          description: 'The game. With `Prefer: return=minimal`, its `moves` has only the last.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            preference-applied:
              description: '`return=minimal`, if the answer is.'
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: |-
            - `missing_token`: Send the game's token as `Authorization: Bearer TOKEN`.
            - `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `admin_only`: This needs an admin key, or the token of the game's arbiter.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: |-
            - `game_over`: A finished game takes no more actions.
            - `stale_version`: The game has changed since that `version`: read it again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ArbiterToken: []
      - ApiKey: []
      operationId: adjudicate_game
  /games/{id}/abort:
    post:
      tags:
      - Games
      summary: Abort a game
      description: The arbiter ends it with no result.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: prefer
        schema:
          type: string
        in: header
        description: '`return=minimal` asks for the game with only its last move.'
        required: false
        deprecated: false
        explode: true
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
        required: false
      responses:
        '200':
          description: 'The game. With `Prefer: return=minimal`, its `moves` has only the last.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            preference-applied:
              description: '`return=minimal`, if the answer is.'
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: |-
            - `missing_token`: Send the game's token as `Authorization: Bearer TOKEN`.
            - `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `admin_only`: This needs an admin key, or the token of the game's arbiter.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: |-
            - `game_over`: A finished game takes no more actions.
            - `stale_version`: The game has changed since that `version`: read it again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '415':
          description: '- `unsupported_media_type`: The body is a form or is compressed: send the document itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ArbiterToken: []
      - ApiKey: []
      operationId: abort_game
  /games/{id}/tokens/{seat}:
    post:
      tags:
      - Games
      summary: Reissue a seat's token
      description: 'The old one stops working at once, on every server. After a 503 it may have: ask again.'
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: seat
        schema:
          $ref: '#/components/schemas/SeatName'
        in: path
        required: true
        deprecated: false
        explode: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: |-
            - `missing_token`: Send the game's token as `Authorization: Bearer TOKEN`.
            - `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_token`: The token is not this game's, is another role's, or was reissued.
            - `wrong_key`: This server has no such key.
            - `admin_only`: This needs an admin key, or the token of the game's arbiter.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '409':
          description: '- `game_over`: A finished game takes no more actions.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '413':
          description: '- `too_large`: The request is over a limit, which `detail` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ArbiterToken: []
      - ApiKey: []
      operationId: reissue_token
  /games/{id}/events:
    get:
      tags:
      - Games
      summary: Watch a game as server-sent events
      description: |-
        A `StateMessage`, then a `ChangeMessage` for each change, with its `version` as the event's
        id. The stream stays open after the game has ended.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: Last-Event-ID
        schema:
          type: integer
          format: uint32
        in: header
        description: The last version seen. If it is recent, the changes since then replace the state.
        required: false
        deprecated: false
        explode: true
      responses:
        '200':
          description: Each event's `data` is one message.
          content:
            text/event-stream:
              schema:
                type: array
                format: event-stream
                items:
                  anyOf:
                  - $ref: '#/components/schemas/StateMessage'
                  - $ref: '#/components/schemas/ChangeMessage'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - {}
      operationId: watch_game
  /games/{id}/socket:
    get:
      tags:
      - Games
      summary: Watch and play over a WebSocket
      description: |-
        The server sends what the event stream does. A player first sends
        `{"type": "authenticate", "token": TOKEN}`, and then actions such as
        `{"type": "move", "move": "e4"}`. Each is answered with a `result` or a `problem`.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      - name: id
        schema:
          type: string
        in: path
        required: true
        deprecated: false
        explode: true
      - name: heartbeat
        schema:
          type: boolean
        in: query
        description: |-
          Asks for `{"type": "heartbeat"}` each second, by which a client can tell that the
          connection has died.
        required: false
        deprecated: false
        explode: true
      responses:
        '101':
          description: The connection is now a WebSocket.
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
            - `foreign_origin`: A page of a site that is not in `cors_origins` sent the request.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '404':
          description: '- `not_found`: There is no such route or game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '500':
          description: '- `internal_error`: A bug. The server''s log has the cause.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - {}
      operationId: open_game_socket
  /engines:
    get:
      tags:
      - Games
      summary: List the engines
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Engines'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: list_engines
  /positions/diagram.svg:
    get:
      tags:
      - Positions
      summary: Draw a board
      description: |-
        A picture of the board with the detector's explanation drawn on it: checks, closed squares,
        pins and ways out. It adds nothing to the statistics. Another variant's board has no such
        marks, but shows its pockets and its counts of checks.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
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
      - name: variant
        schema:
          type: string
        in: query
        description: A built-in variant, such as `crazyhouse`. With no `fen`, its starting position is drawn.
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
            text/plain; charset=utf-8:
              schema:
                type: string
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            CACHE-CONTROL:
              description: A picture may be kept for a day.
              required: true
              deprecated: false
              schema:
                type: string
            VARY:
              description: '`Accept`, since it chooses the content type.'
              required: true
              deprecated: false
              schema:
                type: string
        '400':
          description: '- `malformed_request`: The request cannot be read, or its body stalled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '422':
          description: '- `invalid_board`: The board has no single answer: `errors` lists each fault.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: get_diagram
  /healthz:
    get:
      tags:
      - Status
      summary: Ask whether the server is alive
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: '- `unknown_host`: The `Host` header has a name that is not in the server''s `hosts`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - {}
      operationId: get_health
  /readyz:
    get:
      tags:
      - Status
      summary: Ask whether the store takes writes
      description: The server writes to the store, so a database that is read-only is not ready.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: '- `unknown_host`: The `Host` header has a name that is not in the server''s `hosts`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: |-
            - `store_unavailable`: Try again after `Retry-After` seconds.
            - `at_capacity`: The server is full. Try again after `Retry-After` seconds.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - {}
      operationId: get_readiness
  /key:
    get:
      tags:
      - Status
      summary: Try a key
      description: A key that the server does not have is refused, as on any route.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyRights'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - {}
      operationId: get_key
  /metrics:
    get:
      tags:
      - Status
      summary: Read the Prometheus metrics
      description: Here a key may also be sent as a bearer token.
      parameters:
      - name: X-REQUEST-ID
        schema:
          type: string
        in: header
        description: 'A name for the request in the log: up to 64 letters, digits, `-`, `_` and `.`.'
        required: false
        deprecated: false
        explode: true
      responses:
        '200':
          description: This server's metrics, as Prometheus text.
          content:
            text/plain; version=0.0.4; charset=utf-8:
              schema:
                type: string
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '401':
          description: '- `missing_key`: This server needs a key: send it as `X-API-Key: KEY`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '403':
          description: |-
            - `wrong_key`: This server has no such key.
            - `unknown_host`: The `Host` header has a name that is not in the server's `hosts`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
        '429':
          description: '- `rate_limited`: The client is at a limit. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
        '503':
          description: '- `at_capacity`: The server is full. Try again after `Retry-After` seconds.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            X-REQUEST-ID:
              description: The request's name in the log.
              required: true
              deprecated: false
              schema:
                type: string
            Retry-After:
              description: How many seconds to wait.
              required: true
              deprecated: false
              schema:
                type: integer
                format: uint32
      security:
      - ApiKey: []
      - BearerKey: []
      - {}
      operationId: get_metrics
components:
  schemas:
    ActionRequest:
      type: object
      title: ActionRequest
      description: The body of an action that needs nothing more. It may be left out.
      properties:
        version:
          type: integer
          format: uint32
          description: The game's version as last seen. With it, the request can be repeated safely.
          nullable: true
      example: {}
    AdjudicationRequest:
      type: object
      title: AdjudicationRequest
      description: The result that the arbiter gives.
      required:
      - result
      properties:
        result:
          type: string
          description: '`1-0`, `0-1` or `1/2-1/2`.'
        note:
          type: string
          description: Why, in one line of up to 200 characters. Watchers and the PGN show it.
          nullable: true
        version:
          type: integer
          format: uint32
          description: The game's version as last seen. With it, the request can be repeated safely.
          nullable: true
      example:
        note: Black left the hall.
        result: 1-0
    Archive:
      type: object
      title: Archive
      description: The games of a PGN file.
      required:
      - games
      - warnings
      properties:
        games:
          type: array
          description: |-
            Each game in order, good or bad. With a filter they are the chosen games, and the bad ones
            whose tags do not rule them out.
          items:
            $ref: '#/components/schemas/ArchiveEntry'
        warnings:
          type: array
          description: 'What was passed over: the first few texts that belong to no game, and unknown parameters.'
          items:
            $ref: '#/components/schemas/Warning'
        selection:
          description: How the games were chosen, if there is a filter.
          allOf:
          - $ref: '#/components/schemas/Selection'
        puzzles:
          type: array
          description: The puzzles in order, if they were asked for.
          items:
            $ref: '#/components/schemas/GamePuzzle'
        puzzles_complete:
          type: boolean
          description: False if not every position was searched.
        puzzles_cut_by:
          type: string
          description: 'Why not: `time` ran out, or the list reached its greatest `size`, which is 2,000 puzzles.'
        repairs_complete:
          type: boolean
          description: 'With `mend`: false if the request''s work was spent before every game was searched.'
      example:
        games:
        - attackers:
          - color: white
            position:
              column: a
              row: 8
            type: rook
          fen: R5k1/5ppp/8/8/8/8/8/6K1 b - - 1 1
          line: 1
          nodes:
          - children:
            - 1
            - 2
            comments: []
            comments_before: []
            fen: 6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1
            label: ''
            move: null
            nags: []
            parent: null
          - children: []
            comments:
            - No escape.
            comments_before: []
            fen: R5k1/5ppp/8/8/8/8/8/6K1 b - - 1 1
            label: '1.'
            move:
              from: a1
              promotion: null
              san: Ra8#
              to: a8
              uci: a1a8
            nags:
            - 1
            parent: 0
          - children: []
            comments: []
            comments_before: []
            fen: 6k1/R4ppp/8/8/8/8/8/6K1 b - - 1 1
            label: '1.'
            move:
              from: a1
              promotion: null
              san: Ra7
              to: a7
              uci: a1a7
            nags: []
            parent: 0
          number: 1
          patterns:
          - back_rank
          - pure
          - model
          ply: 1
          reason: null
          result: 1-0
          status: checkmate
          tags:
            FEN: 6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1
          variant: standard
          warnings: []
          winner: white
        puzzles:
        - fen: 6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1
          game: 1
          key:
            from: a1
            promotion: null
            san: Ra8#
            to: a8
            uci: a1a8
          keys:
          - from: a1
            promotion: null
            san: Ra8#
            to: a8
            uci: a1a8
          line:
          - from: a1
            promotion: null
            san: Ra8#
            to: a8
            uci: a1a8
          mate_in: 1
          missed: false
          played:
            from: a1
            promotion: null
            san: Ra8#
            to: a8
            uci: a1a8
          ply: 0
          tags:
            FEN: 6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1
        puzzles_complete: true
        warnings: []
    ArchiveEntry:
      type: object
      description: A game, which has `fen`, or one that cannot be replayed, which has `problem`.
      anyOf:
      - $ref: '#/components/schemas/ArchivedGame'
      - $ref: '#/components/schemas/BadGame'
    ArchivedGame:
      type: object
      title: ArchivedGame
      description: A game from PGN, and how its final position stands.
      required:
      - number
      - line
      - tags
      - variant
      - result
      - ply
      - fen
      - status
      - warnings
      properties:
        number:
          type: integer
          format: uint64
          description: Its place in the file, from 1.
        line:
          type: integer
          format: uint64
          description: The line that it begins on, from 1.
        tags:
          type: object
          description: Its tags.
          additionalProperties:
            type: string
        variant:
          type: string
          description: The variant's name.
        result:
          type: string
          description: The result on record, such as `1-0`, or `+/-` for a forfeit.
        ply:
          type: integer
          format: uint64
          description: How many moves its main line has, counting each side's.
        fen:
          type: string
          description: The final position.
        status:
          description: How the final position stands. A resigned game is `active`.
          allOf:
          - $ref: '#/components/schemas/Status'
        winner:
          description: The side that has won on the board.
          anyOf:
          - $ref: '#/components/schemas/Color'
          - type: object
            enum:
            - null
            nullable: true
        reason:
          type: string
          description: Why the final position is a `draw`.
          nullable: true
        warnings:
          type: array
          description: What is odd about it, such as a result that the board contradicts.
          items:
            $ref: '#/components/schemas/Warning'
        attackers:
          type: array
          description: The pieces that attack the mated king. Present for a mate in standard chess or Chess960.
          items:
            $ref: '#/components/schemas/Piece'
        patterns:
          type: array
          description: That mate's names, such as `smothered`.
          items:
            type: string
        opening:
          description: 'With `name_openings`: its last named position, if it has one.'
          allOf:
          - $ref: '#/components/schemas/Opening'
        matched_ply:
          type: integer
          format: uint64
          description: How many moves lead to the position that a filter asked for, counting each side's.
        nodes:
          type: array
          description: The start and then every move, variations too, if they were asked for.
          items:
            $ref: '#/components/schemas/MoveNode'
        repairs:
          type: array
          description: 'With `mend`: the ways to mend it, the likeliest first, if a warning shows a slip.'
          items:
            $ref: '#/components/schemas/Repair'
        pgn:
          type: string
          description: |-
            With `mend`: the game as `checkmate pgn --mend --out` writes it. These texts, joined, are
            the mended file.
    BadGame:
      type: object
      title: BadGame
      description: A game from PGN that cannot be replayed.
      required:
      - number
      - line
      - tags
      - problem
      properties:
        number:
          type: integer
          format: uint64
          description: Its place in the file, from 1.
        line:
          type: integer
          format: uint64
          description: The line that it begins on, from 1.
        tags:
          type: object
          description: As many of its tags as can be read.
          additionalProperties:
            type: string
        problem:
          description: Its first fault.
          allOf:
          - $ref: '#/components/schemas/Problem'
        variant:
          type: string
          description: The variant's name, unless its tags are at fault.
        nodes:
          type: array
          description: |-
            The start and the moves as far as they are legal, if they were asked for and its tags give a
            start. The rest of it is in a comment.
          items:
            $ref: '#/components/schemas/MoveNode'
        pgn:
          type: string
          description: |-
            With `mend`: the game as `checkmate pgn --mend --out` writes it. These texts, joined, are
            the mended file.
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
          type: /problems/invalid_board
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
        moves:
          type: array
          description: Moves to play first, in SAN, UCI or long algebraic.
          items:
            type: string
        variant:
          type: string
          description: '`standard` (the default) or `chess960`. Any other is refused.'
        id:
          type: string
          description: A name of your own, which the answer repeats.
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
    Branch:
      type: object
      title: Branch
      description: A move, and the play after it.
      required:
      - uci
      - san
      - from
      - to
      - replies
      properties:
        uci:
          type: string
          description: In UCI, such as `e7e8q` or the drop `N@f3`. Chess960 castling is written as king takes rook.
        san:
          type: string
          description: In standard algebraic notation, such as `e8=Q+`.
        from:
          type: string
          description: The square that the piece leaves. In a drop it is the same as `to`.
        to:
          type: string
          description: The square that it goes to; the rook's in Chess960 castling.
        promotion:
          type: string
          description: 'What a pawn becomes: `queen`, `rook`, `bishop` or `knight`, or in Antichess `king`.'
          nullable: true
        drop:
          type: string
          description: The piece that comes from the pocket, such as `knight`. Present in a drop.
        mate_in:
          type: integer
          format: uint32
          description: For an attack that works, how many moves it needs, itself included.
        replies:
          type: array
          description: |-
            After an attack, every defence that loses. After a defence, every quickest attack, so that
            two or more are duals; in a proof, one attack.
          items:
            $ref: '#/components/schemas/Branch'
        threats:
          type: array
          description: 'After an attack that threatens something: the quickest attacks if the defender could pass.'
          items:
            $ref: '#/components/schemas/Branch'
        allows_threat:
          type: boolean
          description: True for a defence that leaves one of those threats standing.
        refutation:
          description: For a try, the one defence that holds.
          allOf:
          - $ref: '#/components/schemas/Move'
    Captured:
      type: object
      title: Captured
      description: |-
        The types of the pieces that each side has taken, in order. In Atomic that is all that the other
        side has lost in explosions.
      required:
      - white
      - black
      properties:
        white:
          type: array
          description: Black's pieces that White has taken.
          items:
            type: string
        black:
          type: array
          description: White's pieces that Black has taken.
          items:
            type: string
    ChangeMessage:
      type: object
      title: ChangeMessage
      description: |-
        One change to a game. Whatever its `type`: add `new_moves` to the game's `moves`, keep the first
        `ply` of them, and take every other field that a game has from the message.
      required:
      - type
      - at
      - new_moves
      - version
      - ply
      - result
      - fen
      - variant
      - turn
      - status
      - over
      - claimable
      - warnings
      - legal_moves
      - captured
      - offers
      - can_redo
      - ended_by_arbiter
      properties:
        type:
          type: string
          description: |-
            `moved`, `offered`, `accepted`, `declined`, `withdrawn`, `claimed`, `resigned`,
            `flagged`, `engine_failed`, `illegal_move`, `dead_position`, `aborted`, `adjudicated`,
            `reissued`, `invited` or `joined`. New ones may appear.
        by:
          type: string
          description: 'Who acted, or whose flag fell: `white`, `black`, `arbiter` or null.'
          nullable: true
        at:
          type: string
          description: When it happened.
        offer:
          type: string
          description: 'What was offered, accepted, declined or withdrawn: `draw`, `undo`, `redo` or null.'
          nullable: true
        seat:
          type: string
          description: 'Whose token was reissued: `white` or `black`. Only `reissued` has it.'
        new_moves:
          type: array
          description: 'The moves that it adds: one for a move, and up to two for a redo.'
          items:
            $ref: '#/components/schemas/PlayedMove'
        version:
          type: integer
          format: uint32
          description: Starts at 1, and grows by one with every change, undo included.
        ply:
          type: integer
          format: uint64
          description: How many moves stand, counting each side's.
        result:
          type: string
          description: '`1-0`, `0-1`, `1/2-1/2` or `*`.'
        fen:
          type: string
          description: The position; X-FEN in Chess960. It names an en passant square only if the capture is legal.
        variant:
          type: string
          description: |-
            `standard`, `chess960`, `king_of_the_hill`, `antichess`, `atomic`, `crazyhouse`,
            `horde`, `racing_kings`, `three_check`, `giveaway`, `suicide`, or a shuffled one such as
            `atomic960`.
        turn:
          description: The side to move.
          allOf:
          - $ref: '#/components/schemas/Color'
        status:
          description: |-
            `active`, `check`, `checkmate`, `stalemate`, `draw` or `variant_end`; in games also
            `resigned`, `timeout`, `engine_failed`, `illegal_move`, `aborted` or `adjudicated`.
          allOf:
          - $ref: '#/components/schemas/Status'
        winner:
          description: The side that has won, or null.
          anyOf:
          - $ref: '#/components/schemas/Color'
          - type: object
            enum:
            - null
            nullable: true
        over:
          type: boolean
          description: Whether play has ended.
        reason:
          type: string
          description: |-
            Why it is a `draw`: `insufficient_material`, `dead_position`, `fivefold_repetition`,
            `seventy_five_moves` or `variant_end`; in games also `agreement`, `threefold_repetition`,
            `fifty_moves`, `timeout_without_mating_chance`, `resignation_without_mating_chance`,
            `engine_failure_without_mating_chance` or `recorded`.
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
            $ref: '#/components/schemas/Warning'
        legal_moves:
          type: array
          description: Every legal move, ordered by `uci`.
          items:
            $ref: '#/components/schemas/Move'
        pockets:
          description: The pieces in hand. Present in Crazyhouse.
          allOf:
          - $ref: '#/components/schemas/Pockets'
        checks_left:
          description: Present in Three-check.
          allOf:
          - $ref: '#/components/schemas/ChecksLeft'
        opening:
          description: Its last named position. Only standard chess has names.
          anyOf:
          - $ref: '#/components/schemas/Opening'
          - type: object
            enum:
            - null
            nullable: true
        captured:
          description: The pieces that each side has taken.
          allOf:
          - $ref: '#/components/schemas/Captured'
        offers:
          description: Who has made each offer that stands.
          allOf:
          - $ref: '#/components/schemas/Offers'
        can_redo:
          type: boolean
          description: Whether there is an undo to reverse.
        clock:
          description: The clock, if the game has one.
          anyOf:
          - $ref: '#/components/schemas/Clock'
          - type: object
            enum:
            - null
            nullable: true
        aborts_at:
          type: string
          description: When a timed game is aborted unless both sides have moved.
          nullable: true
        ended_by_arbiter:
          type: boolean
          description: Whether the arbiter adjudicated or aborted it.
        cancelled_by:
          type: string
          description: 'The player who cancelled it, if one did: `white` or `black`.'
        note:
          type: string
          description: What the arbiter said of an adjudication. It is a user's text.
          nullable: true
      example:
        aborts_at: 2026-09-21T14:23:20.000Z
        at: 2026-09-21T14:13:22.500Z
        by: white
        can_redo: false
        captured:
          black: []
          white: []
        claimable: []
        clock:
          as_of: 2026-09-21T14:13:22.500Z
          black_ms: 300000
          delay_ms: 0
          running: null
          white_ms: 300000
        ended_by_arbiter: false
        fen: rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1
        legal_moves:
        - from: a7
          promotion: null
          san: a5
          to: a5
          uci: a7a5
        - from: a7
          promotion: null
          san: a6
          to: a6
          uci: a7a6
        - from: b7
          promotion: null
          san: b5
          to: b5
          uci: b7b5
        - from: b7
          promotion: null
          san: b6
          to: b6
          uci: b7b6
        - from: b8
          promotion: null
          san: Na6
          to: a6
          uci: b8a6
        - from: b8
          promotion: null
          san: Nc6
          to: c6
          uci: b8c6
        - from: c7
          promotion: null
          san: c5
          to: c5
          uci: c7c5
        - from: c7
          promotion: null
          san: c6
          to: c6
          uci: c7c6
        - from: d7
          promotion: null
          san: d5
          to: d5
          uci: d7d5
        - from: d7
          promotion: null
          san: d6
          to: d6
          uci: d7d6
        - from: e7
          promotion: null
          san: e5
          to: e5
          uci: e7e5
        - from: e7
          promotion: null
          san: e6
          to: e6
          uci: e7e6
        - from: f7
          promotion: null
          san: f5
          to: f5
          uci: f7f5
        - from: f7
          promotion: null
          san: f6
          to: f6
          uci: f7f6
        - from: g7
          promotion: null
          san: g5
          to: g5
          uci: g7g5
        - from: g7
          promotion: null
          san: g6
          to: g6
          uci: g7g6
        - from: g8
          promotion: null
          san: Nf6
          to: f6
          uci: g8f6
        - from: g8
          promotion: null
          san: Nh6
          to: h6
          uci: g8h6
        - from: h7
          promotion: null
          san: h5
          to: h5
          uci: h7h5
        - from: h7
          promotion: null
          san: h6
          to: h6
          uci: h7h6
        new_moves:
        - clock_ms: 300000
          from: e2
          kind: double_step
          played_at: 2026-09-21T14:13:22.500Z
          player: white
          promotion: null
          san: e4
          to: e4
          uci: e2e4
        note: null
        offer: null
        offers:
          draw: null
          redo: null
          undo: null
        opening:
          eco: B00
          name: King's Pawn Game
        over: false
        ply: 1
        reason: null
        result: '*'
        status: active
        turn: black
        type: moved
        variant: standard
        version: 2
        warnings: []
        winner: null
    ChecksLeft:
      type: object
      title: ChecksLeft
      description: How many more checks each side must give to win.
      required:
      - white
      - black
      properties:
        white:
          type: integer
          format: uint32
          description: For White to give.
        black:
          type: integer
          format: uint32
          description: For Black to give.
    ClaimRequest:
      type: object
      title: ClaimRequest
      description: A claim of threefold repetition or fifty moves.
      properties:
        move:
          type: string
          description: The move that would bring the draw about, if it does not hold yet.
          nullable: true
        version:
          type: integer
          format: uint32
          description: The game's version as last seen. With it, the request can be repeated safely.
          nullable: true
      example:
        move: Ng8
    ClaimRuling:
      type: object
      title: ClaimRuling
      description: The ruling on a claim.
      required:
      - valid
      - grounds
      - message
      - reasons
      - at
      - turn
      - by
      - must_play
      - fen
      - occurrences
      - near_misses
      - good_moves
      - warnings
      properties:
        valid:
          type: boolean
          description: Whether the claim is correct, so that the game is drawn.
        grounds:
          type: array
          description: 'Why: `threefold_repetition`, `fifty_moves` or both. Empty for a wrong claim.'
          items:
            type: string
        drawn_already:
          type: string
          description: The rule that had drawn the game without a claim, such as `fivefold_repetition`.
          nullable: true
        message:
          type: string
          description: The ruling and its reasons, in words.
        reasons:
          type: string
          description: The reasons alone, for one who only asks whether a claim could be made.
        at:
          type: string
          description: The move that was due, such as `52...`.
        turn:
          description: The side that was to move, which alone may claim.
          allOf:
          - $ref: '#/components/schemas/Color'
        by:
          description: The side that claims.
          allOf:
          - $ref: '#/components/schemas/Color'
        intended:
          description: The move that was announced.
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: object
            enum:
            - null
            nullable: true
        must_play:
          type: boolean
          description: Whether that move must now be played, as after a wrong claim (article 9.5.3).
        fen:
          type: string
          description: The position that is judged, which is the one after any intended move.
        occurrences:
          type: array
          description: How many plies had been played each time that it stood, this time included. 0 is the start.
          items:
            type: integer
            format: uint64
        near_misses:
          type: array
          description: The last 10 times that the pieces stood so, though the position was another.
          items:
            $ref: '#/components/schemas/NearMiss'
        quiet_plies:
          type: integer
          format: uint32
          description: The plies since the last capture or pawn move; null in a variant with drops.
          nullable: true
        missing_plies:
          type: integer
          format: uint32
          description: How many more of them would make fifty moves by each player.
          nullable: true
        good_moves:
          type: array
          description: The moves that the side to move could announce for a correct claim.
          items:
            $ref: '#/components/schemas/Move'
        warnings:
          type: array
          description: What was assumed or dropped in reading the start.
          items:
            $ref: '#/components/schemas/Warning'
        id:
          type: string
          description: The request's own name.
      example:
        at: 4...
        by: black
        drawn_already: null
        fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5
        good_moves:
        - from: f6
          promotion: null
          san: Ng8
          to: g8
          uci: f6g8
        grounds:
        - threefold_repetition
        intended:
          from: f6
          promotion: null
          san: Ng8
          to: g8
          uci: f6g8
        message: The claim is correct, and the game is drawn. The position would have stood 3 times, at the start, after 2... Ng8 and after 4... Ng8 (article 9.2).
        missing_plies: 92
        must_play: false
        near_misses: []
        occurrences:
        - 0
        - 4
        - 8
        quiet_plies: 8
        reasons: The position would have stood 3 times, at the start, after 2... Ng8 and after 4... Ng8 (article 9.2).
        turn: black
        valid: true
        warnings: []
    Clock:
      type: object
      title: Clock
      description: What the clock showed at `as_of`.
      required:
      - white_ms
      - black_ms
      - delay_ms
      - as_of
      properties:
        white_ms:
          type: integer
          format: int64
          description: White's time.
        black_ms:
          type: integer
          format: int64
          description: Black's time.
        running:
          type: string
          description: 'Whose time is running: `white`, `black` or null.'
          nullable: true
        delay_ms:
          type: integer
          format: int64
          description: How much longer the running clock waits before it counts down, under a delay.
        as_of:
          type: string
          description: The time of the answer, or in a stream that of the change.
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
    Contents:
      type: object
      title: Contents
      description: What a text holds.
      required:
      - questions
      properties:
        format:
          type: string
          description: '`json`, `fen`, `table`, `pgn`, `popeye` or `olive`; null if the text is in none of them.'
          nullable: true
        questions:
          type: array
          description: One for each question, in order.
          items:
            $ref: '#/components/schemas/ReadResult'
      example:
        format: table
        questions:
        - fen: kbK5/pp6/1P6/8/8/8/8/R7
          final_fen: kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1
          id: Morphy
          line: 2
          max_moves: null
          moves: []
          stipulation: '#2'
          variant: standard
          warnings: []
    CreatedGame:
      type: object
      title: CreatedGame
      description: A new game, with its tokens.
      required:
      - game
      - tokens
      properties:
        game:
          description: The game. Only here do its `warnings` tell what was odd about the `fen`.
          allOf:
          - $ref: '#/components/schemas/Game'
        tokens:
          description: 'Keep them: they are given only once.'
          allOf:
          - $ref: '#/components/schemas/Tokens'
      example:
        game:
          aborts_at: 2026-09-21T14:23:20.000Z
          black:
            engine:
              level: 3
            name: null
          can_redo: false
          captured:
            black: []
            white: []
          claimable: []
          clock:
            as_of: 2026-09-21T14:13:20.000Z
            black_ms: 300000
            delay_ms: 0
            running: null
            white_ms: 300000
          created_at: 2026-09-21T14:13:20.000Z
          ended_by_arbiter: false
          fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
          id: k7m2xq9fw4hdz3rb
          legal_moves:
          - from: a2
            promotion: null
            san: a3
            to: a3
            uci: a2a3
          - from: a2
            promotion: null
            san: a4
            to: a4
            uci: a2a4
          - from: b1
            promotion: null
            san: Na3
            to: a3
            uci: b1a3
          - from: b1
            promotion: null
            san: Nc3
            to: c3
            uci: b1c3
          - from: b2
            promotion: null
            san: b3
            to: b3
            uci: b2b3
          - from: b2
            promotion: null
            san: b4
            to: b4
            uci: b2b4
          - from: c2
            promotion: null
            san: c3
            to: c3
            uci: c2c3
          - from: c2
            promotion: null
            san: c4
            to: c4
            uci: c2c4
          - from: d2
            promotion: null
            san: d3
            to: d3
            uci: d2d3
          - from: d2
            promotion: null
            san: d4
            to: d4
            uci: d2d4
          - from: e2
            promotion: null
            san: e3
            to: e3
            uci: e2e3
          - from: e2
            promotion: null
            san: e4
            to: e4
            uci: e2e4
          - from: f2
            promotion: null
            san: f3
            to: f3
            uci: f2f3
          - from: f2
            promotion: null
            san: f4
            to: f4
            uci: f2f4
          - from: g1
            promotion: null
            san: Nf3
            to: f3
            uci: g1f3
          - from: g1
            promotion: null
            san: Nh3
            to: h3
            uci: g1h3
          - from: g2
            promotion: null
            san: g3
            to: g3
            uci: g2g3
          - from: g2
            promotion: null
            san: g4
            to: g4
            uci: g2g4
          - from: h2
            promotion: null
            san: h3
            to: h3
            uci: h2h3
          - from: h2
            promotion: null
            san: h4
            to: h4
            uci: h2h4
          listed: true
          moves: []
          note: null
          offers:
            draw: null
            redo: null
            undo: null
          opening: null
          over: false
          ply: 0
          reason: null
          result: '*'
          rules: fide
          start_fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
          status: active
          tags:
            Event: Club night
          time_control: 300+2
          turn: white
          variant: standard
          version: 1
          warnings: []
          white:
            engine: null
            name: null
          winner: null
        tokens:
          arbiter: yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy
          black: null
          white: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    DayStatistics:
      type: object
      title: DayStatistics
      description: What the detector saw on one day.
      required:
      - day
      - win_distribution
      - conquering_pieces
      - invalid_boards
      - invalid_reasons
      properties:
        day:
          type: string
          description: The day in UTC, such as `2026-12-25`.
        win_distribution:
          description: Each valid board adds one.
          allOf:
          - $ref: '#/components/schemas/WinDistribution'
        conquering_pieces:
          description: Each mate adds one for each piece that attacks the mated king.
          allOf:
          - $ref: '#/components/schemas/ConqueringPieces'
        invalid_boards:
          type: integer
          format: uint64
          description: How many boards were invalid.
        invalid_reasons:
          type: object
          description: How many boards had each kind of fault. Kinds that were not seen are left out.
          additionalProperties:
            type: integer
            format: uint64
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
    DrawClaim:
      type: object
      title: DrawClaim
      description: A game, and a claim in it of a draw by threefold repetition or fifty moves.
      properties:
        fen:
          type: string
          description: The position that the game starts from. By default, the starting position.
          nullable: true
        variant:
          type: string
          description: '`standard` (the default), or any other variant''s name.'
          nullable: true
        moves:
          type: array
          description: The game's moves in SAN, UCI or long algebraic.
          items:
            type: string
          nullable: true
        at:
          type: string
          description: |-
            The move that is due when the claim is made: `52.` for White's, `52...` for Black's. By
            default it is made after the last move.
          nullable: true
        by:
          type: string
          description: The player who claims, `white` or `black`. By default, the one to move.
          nullable: true
        intends:
          type: string
          description: The move that the player has written down and intends to make.
          nullable: true
        id:
          type: string
          description: A name of your own, which the answer repeats.
      example:
        intends: Ng8
        moves:
        - Nf3
        - Nf6
        - Ng1
        - Ng8
        - Nf3
        - Nf6
        - Ng1
    Duplicate:
      type: object
      title: Duplicate
      description: A game that was dropped, since another copy of it was kept.
      required:
      - number
      - duplicate_of
      properties:
        number:
          type: integer
          format: uint64
          description: Its place in the file, from 1.
        duplicate_of:
          type: integer
          format: uint64
          description: The place of the copy that was kept.
    Engine:
      type: object
      title: Engine
      description: An engine, by one of `level` and `name`. `GET /engines` lists them.
      properties:
        level:
          type: integer
          format: uint8
          description: The built-in engine's level, from 1 (the weakest) to 8. It is 3 if neither field is given.
          nullable: true
        name:
          type: string
          description: The name of a UCI engine that the server's operator has set up.
          nullable: true
    EngineOffer:
      type: object
      title: EngineOffer
      description: An engine that can take a seat.
      required:
      - engine
      - variants
      properties:
        engine:
          description: What to give as a seat's `engine`.
          allOf:
          - $ref: '#/components/schemas/Engine'
        variants:
          type: array
          description: The variants that it plays.
          items:
            type: string
    Engines:
      type: object
      title: Engines
      description: The engines that can take a seat.
      required:
      - engines
      properties:
        engines:
          type: array
          description: The built-in engine's levels, then the operator's engines.
          items:
            $ref: '#/components/schemas/EngineOffer'
      example:
        engines:
        - engine:
            level: 3
          variants:
          - standard
          - chess960
          - king_of_the_hill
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
          anyOf:
          - $ref: '#/components/schemas/Piece'
          - type: object
            enum:
            - null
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
        stuck:
          type: array
          description: In a stalemate, why none of the king's other pieces can move.
          default: []
          items:
            $ref: '#/components/schemas/StuckPiece'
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
    ExploredMove:
      type: object
      title: ExploredMove
      description: A move, and what became of the games in which it was played.
      required:
      - uci
      - san
      - white
      - draws
      - black
      - unfinished
      properties:
        uci:
          type: string
          description: As `g1f3`.
        san:
          type: string
          description: As `Nf3`.
        white:
          type: integer
          format: uint32
          description: How many White won.
        draws:
          type: integer
          format: uint32
          description: How many were drawn.
        black:
          type: integer
          format: uint32
          description: How many Black won.
        unfinished:
          type: integer
          format: uint32
          description: How many have another result, or none.
        opening:
          description: The name of the position that it leads to, if that has one.
          anyOf:
          - $ref: '#/components/schemas/Opening'
          - type: object
            enum:
            - null
            nullable: true
        moves:
          type: array
          description: How those games went on, within the `depth` that was asked for.
          items:
            $ref: '#/components/schemas/ExploredMove'
    Explorer:
      type: object
      title: Explorer
      description: What became of the games that reached a position, by any order of moves.
      required:
      - white
      - draws
      - black
      - unfinished
      - fen
      - variant
      - moves
      - warnings
      properties:
        white:
          type: integer
          format: uint32
          description: How many White won.
        draws:
          type: integer
          format: uint32
          description: How many were drawn.
        black:
          type: integer
          format: uint32
          description: How many Black won.
        unfinished:
          type: integer
          format: uint32
          description: How many have another result, or none.
        opening:
          description: The last named position on the way to it.
          anyOf:
          - $ref: '#/components/schemas/Opening'
          - type: object
            enum:
            - null
            nullable: true
        fen:
          type: string
          description: The position.
        variant:
          type: string
          description: The variant's name. Games of other variants are not counted.
        moves:
          type: array
          description: The moves that were played in it, the commonest first.
          items:
            $ref: '#/components/schemas/ExploredMove'
        selection:
          description: How the games were chosen. The command line says that in its summary.
          allOf:
          - $ref: '#/components/schemas/Selection'
        warnings:
          type: array
          description: 'What was passed over: the first few games that cannot be replayed, and unknown parameters.'
          items:
            $ref: '#/components/schemas/Warning'
      example:
        black: 2
        draws: 1
        fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
        moves:
        - black: 2
          draws: 1
          opening:
            eco: B00
            name: King's Pawn Game
          san: e4
          uci: e2e4
          unfinished: 0
          white: 3
        opening: null
        unfinished: 0
        variant: standard
        warnings: []
        white: 3
    Flaw:
      type: object
      title: Flaw
      description: One way in which a problem is not, or not provably, of its stated length with one key.
      required:
      - code
      - message
      properties:
        code:
          type: string
          description: 'A stable name: `no_solution`, `shorter_mate`, `several_keys`, `wrong_solution_count`, `unreachable` or `unproven`. New ones may appear.'
        message:
          type: string
          description: The flaw, in words.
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
    Game:
      type: object
      title: Game
      description: A hosted game. Times are RFC 3339, in UTC.
      required:
      - id
      - version
      - ply
      - result
      - fen
      - variant
      - turn
      - status
      - over
      - claimable
      - warnings
      - legal_moves
      - captured
      - offers
      - can_redo
      - ended_by_arbiter
      - white
      - black
      - rules
      - start_fen
      - created_at
      - listed
      - tags
      - moves
      properties:
        id:
          type: string
          description: Anyone who knows it may watch.
        version:
          type: integer
          format: uint32
          description: Starts at 1, and grows by one with every change, undo included.
        ply:
          type: integer
          format: uint64
          description: How many moves stand, counting each side's.
        result:
          type: string
          description: '`1-0`, `0-1`, `1/2-1/2` or `*`.'
        fen:
          type: string
          description: The position; X-FEN in Chess960. It names an en passant square only if the capture is legal.
        variant:
          type: string
          description: |-
            `standard`, `chess960`, `king_of_the_hill`, `antichess`, `atomic`, `crazyhouse`,
            `horde`, `racing_kings`, `three_check`, `giveaway`, `suicide`, or a shuffled one such as
            `atomic960`.
        turn:
          description: The side to move.
          allOf:
          - $ref: '#/components/schemas/Color'
        status:
          description: |-
            `active`, `check`, `checkmate`, `stalemate`, `draw` or `variant_end`; in games also
            `resigned`, `timeout`, `engine_failed`, `illegal_move`, `aborted` or `adjudicated`.
          allOf:
          - $ref: '#/components/schemas/Status'
        winner:
          description: The side that has won, or null.
          anyOf:
          - $ref: '#/components/schemas/Color'
          - type: object
            enum:
            - null
            nullable: true
        over:
          type: boolean
          description: Whether play has ended.
        reason:
          type: string
          description: |-
            Why it is a `draw`: `insufficient_material`, `dead_position`, `fivefold_repetition`,
            `seventy_five_moves` or `variant_end`; in games also `agreement`, `threefold_repetition`,
            `fifty_moves`, `timeout_without_mating_chance`, `resignation_without_mating_chance`,
            `engine_failure_without_mating_chance` or `recorded`.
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
            $ref: '#/components/schemas/Warning'
        legal_moves:
          type: array
          description: Every legal move, ordered by `uci`.
          items:
            $ref: '#/components/schemas/Move'
        pockets:
          description: The pieces in hand. Present in Crazyhouse.
          allOf:
          - $ref: '#/components/schemas/Pockets'
        checks_left:
          description: Present in Three-check.
          allOf:
          - $ref: '#/components/schemas/ChecksLeft'
        opening:
          description: Its last named position. Only standard chess has names.
          anyOf:
          - $ref: '#/components/schemas/Opening'
          - type: object
            enum:
            - null
            nullable: true
        captured:
          description: The pieces that each side has taken.
          allOf:
          - $ref: '#/components/schemas/Captured'
        offers:
          description: Who has made each offer that stands.
          allOf:
          - $ref: '#/components/schemas/Offers'
        can_redo:
          type: boolean
          description: Whether there is an undo to reverse.
        clock:
          description: The clock, if the game has one.
          anyOf:
          - $ref: '#/components/schemas/Clock'
          - type: object
            enum:
            - null
            nullable: true
        aborts_at:
          type: string
          description: When a timed game is aborted unless both sides have moved.
          nullable: true
        ended_by_arbiter:
          type: boolean
          description: Whether the arbiter adjudicated or aborted it.
        cancelled_by:
          type: string
          description: 'The player who cancelled it, if one did: `white` or `black`.'
        note:
          type: string
          description: What the arbiter said of an adjudication. It is a user's text.
          nullable: true
        white:
          description: Who plays White.
          allOf:
          - $ref: '#/components/schemas/Seat'
        black:
          description: Who plays Black.
          allOf:
          - $ref: '#/components/schemas/Seat'
        rules:
          type: string
          description: '`fide` or `online`.'
        time_control:
          type: string
          description: In seconds, such as `300+2`.
          nullable: true
        start_fen:
          type: string
          description: The position that it started from.
        created_at:
          type: string
          description: When it was created.
        listed:
          type: boolean
          description: Whether `GET /games` shows it.
        tags:
          type: object
          description: The PGN tags that its creator gave it.
          additionalProperties:
            type: string
        result_pending:
          type: boolean
          description: Present, and true, while a resignation or a fallen flag awaits its ruling.
        moves:
          type: array
          description: The moves that stand. A minimal answer has only the last.
          items:
            $ref: '#/components/schemas/PlayedMove'
      example:
        aborts_at: 2026-09-21T14:23:20.000Z
        black:
          engine:
            level: 3
          name: null
        can_redo: false
        captured:
          black: []
          white: []
        claimable: []
        clock:
          as_of: 2026-09-21T14:13:22.500Z
          black_ms: 300000
          delay_ms: 0
          running: null
          white_ms: 300000
        created_at: 2026-09-21T14:13:20.000Z
        ended_by_arbiter: false
        fen: rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1
        id: k7m2xq9fw4hdz3rb
        legal_moves:
        - from: a7
          promotion: null
          san: a5
          to: a5
          uci: a7a5
        - from: a7
          promotion: null
          san: a6
          to: a6
          uci: a7a6
        - from: b7
          promotion: null
          san: b5
          to: b5
          uci: b7b5
        - from: b7
          promotion: null
          san: b6
          to: b6
          uci: b7b6
        - from: b8
          promotion: null
          san: Na6
          to: a6
          uci: b8a6
        - from: b8
          promotion: null
          san: Nc6
          to: c6
          uci: b8c6
        - from: c7
          promotion: null
          san: c5
          to: c5
          uci: c7c5
        - from: c7
          promotion: null
          san: c6
          to: c6
          uci: c7c6
        - from: d7
          promotion: null
          san: d5
          to: d5
          uci: d7d5
        - from: d7
          promotion: null
          san: d6
          to: d6
          uci: d7d6
        - from: e7
          promotion: null
          san: e5
          to: e5
          uci: e7e5
        - from: e7
          promotion: null
          san: e6
          to: e6
          uci: e7e6
        - from: f7
          promotion: null
          san: f5
          to: f5
          uci: f7f5
        - from: f7
          promotion: null
          san: f6
          to: f6
          uci: f7f6
        - from: g7
          promotion: null
          san: g5
          to: g5
          uci: g7g5
        - from: g7
          promotion: null
          san: g6
          to: g6
          uci: g7g6
        - from: g8
          promotion: null
          san: Nf6
          to: f6
          uci: g8f6
        - from: g8
          promotion: null
          san: Nh6
          to: h6
          uci: g8h6
        - from: h7
          promotion: null
          san: h5
          to: h5
          uci: h7h5
        - from: h7
          promotion: null
          san: h6
          to: h6
          uci: h7h6
        listed: true
        moves:
        - clock_ms: 300000
          from: e2
          kind: double_step
          played_at: 2026-09-21T14:13:22.500Z
          player: white
          promotion: null
          san: e4
          to: e4
          uci: e2e4
        note: null
        offers:
          draw: null
          redo: null
          undo: null
        opening:
          eco: B00
          name: King's Pawn Game
        over: false
        ply: 1
        reason: null
        result: '*'
        rules: fide
        start_fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
        status: active
        tags:
          Event: Club night
        time_control: 300+2
        turn: black
        variant: standard
        version: 2
        warnings: []
        white:
          engine: null
          name: null
        winner: null
    GameFilter:
      type: object
      title: GameFilter
      description: |-
        Each property is a parameter of its own, as in `?white=Morphy&opening=C50-C59`. A game must pass
        every one. Give one several times to let any of its values pass.
      properties:
        player:
          type: string
          description: A player whose name holds these words, in any order, letter case or accents.
        white:
          type: string
          description: The same, with White.
        black:
          type: string
          description: The same, with Black.
        missed_by:
          type: string
          description: The same, and with `puzzles` only the mates that this player missed.
        tag:
          type: string
          description: A tag that holds a text, as `Event=Linares`.
        date:
          type: string
          description: A year, a month, a day, or a range such as `2025-09..2026-06`.
        elo:
          type: string
          description: Both players' ratings, as `2000..` or `1600..2000`.
        result:
          type: string
          description: The result on record, such as `1-0`.
        opening:
          type: string
          description: A part of a name, or ECO codes such as `B20-B99`.
        reaches:
          type: string
          description: A FEN. Its pieces count, and the side to move if it has one.
        has:
          type: string
          description: Some pieces on their squares, White's in capitals, as `Ke1 Pd4 pe6`.
        material:
          type: string
          description: Two armies, as `KRPvKR`. The first is the chosen player's, if there is one.
        ending:
          type: string
          description: '`pawn`, `knight`, `bishop`, `rook`, `queen`, `minor` or `opposite-bishops`.'
        pattern:
          type: string
          description: The name of the mate, such as `smothered`.
        piece:
          type: string
          description: The piece that mates, such as `knight`.
        lasting:
          type: integer
          format: uint32
          description: How many positions in a row must meet `has`, `material` and `ending`.
          maximum: 20000.0
          minimum: 1.0
        exact_names:
          type: boolean
          description: Whether only whole names match.
        mate:
          type: boolean
          description: Whether the game must end in checkmate.
        unique:
          type: boolean
          description: Whether only one copy of each game is kept, which is the most annotated.
    GameList:
      type: object
      title: GameList
      description: One page of games, newest first.
      required:
      - games
      properties:
        games:
          type: array
          description: There may be fewer than `limit`, or none, before the last page too.
          items:
            $ref: '#/components/schemas/GameSummary'
        next:
          type: string
          description: The `cursor` of the next page, or null on the last.
          nullable: true
        warnings:
          type: array
          description: Unknown parameters, and games that cannot be read. Left out if empty.
          default: []
          items:
            $ref: '#/components/schemas/Warning'
      example:
        games:
        - black:
            engine:
              level: 3
            name: null
          created_at: 2026-09-21T14:13:20.000Z
          fen: rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1
          id: k7m2xq9fw4hdz3rb
          listed: true
          ply: 1
          result: '*'
          status: active
          tags:
            Event: Club night
          time_control: 300+2
          variant: standard
          white:
            engine: null
            name: null
        next: null
    GamePuzzle:
      type: object
      title: GamePuzzle
      description: A position of a game in which the shortest forced mate has exactly one key, or was missed.
      required:
      - ply
      - fen
      - mate_in
      - key
      - keys
      - line
      - missed
      - tags
      properties:
        game:
          type: integer
          format: uint64
          description: The `number` of its game. The command line gives `source` instead.
        ply:
          type: integer
          format: uint64
          description: How many moves of the main line came before it, counting each side's.
        fen:
          type: string
          description: The position. The side to move mates.
        mate_in:
          type: integer
          format: uint32
          description: The length of the shortest forced mate.
        key:
          description: A first move that mates so soon.
          allOf:
          - $ref: '#/components/schemas/Move'
        keys:
          type: array
          description: Every such move. Only a search for missed mates gives more than one.
          items:
            $ref: '#/components/schemas/Move'
        line:
          type: array
          description: The mate against the longest defence, from the key on. A later move may not be the only one.
          items:
            $ref: '#/components/schemas/Move'
        missed:
          type: boolean
          description: Whether the player chose a move that is no key.
        played:
          description: The move that was played, unless the game ended here.
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: object
            enum:
            - null
            nullable: true
        tags:
          type: object
          description: The game's tags.
          additionalProperties:
            type: string
    GameStage:
      type: string
      description: Whether a game goes on.
      enum:
      - playing
      - over
    GameSummary:
      type: object
      title: GameSummary
      description: A game in a list. Each field is as in the whole game.
      required:
      - id
      - white
      - black
      - status
      - result
      - ply
      - fen
      - variant
      - created_at
      - listed
      - tags
      properties:
        id:
          type: string
          description: Its id.
        white:
          description: Who plays White.
          allOf:
          - $ref: '#/components/schemas/Seat'
        black:
          description: Who plays Black.
          allOf:
          - $ref: '#/components/schemas/Seat'
        status:
          description: Whether play goes on, and if not, why.
          allOf:
          - $ref: '#/components/schemas/Status'
        result:
          type: string
          description: '`1-0`, `0-1`, `1/2-1/2` or `*`.'
        ply:
          type: integer
          format: uint64
          description: How many moves stand, counting each side's.
        fen:
          type: string
          description: The position.
        variant:
          type: string
          description: The variant's name.
        time_control:
          type: string
          description: In seconds, such as `300+2`.
          nullable: true
        created_at:
          type: string
          description: When it was created.
        listed:
          type: boolean
          description: Whether `GET /games` shows it.
        tags:
          type: object
          description: The PGN tags that its creator gave it.
          additionalProperties:
            type: string
    Guest:
      type: object
      title: Guest
      description: The seat that a guest has joined.
      required:
      - seat
      - token
      properties:
        seat:
          type: string
          description: '`white` or `black`.'
        token:
          type: string
          description: The guest's own token for it.
      example:
        seat: black
        token: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    Health:
      type: object
      title: Health
      description: A probe's answer.
      required:
      - status
      properties:
        status:
          description: Always `ok`.
          allOf:
          - $ref: '#/components/schemas/HealthStatus'
    HealthStatus:
      type: string
      enum:
      - ok
    HeldSeat:
      type: object
      title: HeldSeat
      description: The seat that a token holds.
      required:
      - seat
      properties:
        seat:
          type: string
          description: '`white` or `black`.'
      example:
        seat: black
    Invitation:
      type: object
      title: Invitation
      description: An invitation to one seat.
      required:
      - code
      properties:
        code:
          type: string
          description: Give it to the guest. It is good for one join.
      example:
        code: cccccccccccccccccccccccccccccccc
    JoinRequest:
      type: object
      title: JoinRequest
      description: What a guest sends to take up an invitation.
      required:
      - code
      properties:
        code:
          type: string
          description: The invitation's code.
        nonce:
          type: string
          description: At least 16 random characters, kept secret. With them, the request can be repeated safely.
          nullable: true
      example:
        code: cccccccccccccccccccccccccccccccc
    Key:
      type: object
      title: Key
      description: A first move that forces mate.
      required:
      - uci
      - san
      - from
      - to
      - mate_in
      properties:
        uci:
          type: string
          description: In UCI, such as `e7e8q` or the drop `N@f3`. Chess960 castling is written as king takes rook.
        san:
          type: string
          description: In standard algebraic notation, such as `e8=Q+`.
        from:
          type: string
          description: The square that the piece leaves. In a drop it is the same as `to`.
        to:
          type: string
          description: The square that it goes to; the rook's in Chess960 castling.
        promotion:
          type: string
          description: 'What a pawn becomes: `queen`, `rook`, `bishop` or `knight`, or in Antichess `king`.'
          nullable: true
        drop:
          type: string
          description: The piece that comes from the pocket, such as `knight`. Present in a drop.
        mate_in:
          type: integer
          format: uint32
          description: The length of the shortest forced mate that begins with it.
    KeyRights:
      type: object
      title: KeyRights
      description: What the key that came with the request may do.
      required:
      - admin
      properties:
        admin:
          type: boolean
          description: Whether it is an admin's, who sees private games and is the arbiter of every game.
    ListFormat:
      type: string
      description: The form of a list of games.
      enum:
      - json
      - pgn
    MatchedPlayer:
      type: object
      title: MatchedPlayer
      description: A name that a filter matched.
      required:
      - name
      - games
      properties:
        name:
          type: string
          description: As the games spell it.
        games:
          type: integer
          format: uint64
          description: How many of the chosen games have it.
    MatingChance:
      type: object
      title: MatingChance
      description: One side's chance to mate.
      required:
      - line
      properties:
        can_mate:
          type: boolean
          description: True and false are proven. Null means undecided.
          nullable: true
        line:
          type: array
          description: If it can, moves of both sides that end in its mate. They need not be the fewest.
          items:
            $ref: '#/components/schemas/Move'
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
          description: In UCI, such as `e7e8q` or the drop `N@f3`. Chess960 castling is written as king takes rook.
        san:
          type: string
          description: In standard algebraic notation, such as `e8=Q+`.
        from:
          type: string
          description: The square that the piece leaves. In a drop it is the same as `to`.
        to:
          type: string
          description: The square that it goes to; the rook's in Chess960 castling.
        promotion:
          type: string
          description: 'What a pawn becomes: `queen`, `rook`, `bishop` or `knight`, or in Antichess `king`.'
          nullable: true
        drop:
          type: string
          description: The piece that comes from the pocket, such as `knight`. Present in a drop.
    MoveNode:
      type: object
      title: MoveNode
      description: The start of a game, or one move. Nodes name each other by their index in the list.
      required:
      - children
      - fen
      - label
      - comments_before
      - comments
      - nags
      properties:
        parent:
          type: integer
          format: uint64
          description: The node before it; null at the start.
          nullable: true
        children:
          type: array
          description: The moves that follow. The first goes on with the same line, and the others are variations.
          items:
            type: integer
            format: uint64
        move:
          description: The move; null at the start, and for a pass in a variation.
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: object
            enum:
            - null
            nullable: true
        fen:
          type: string
          description: The position after it.
        label:
          type: string
          description: 'Its number as it is printed: `12.` or `12...`.'
        comments_before:
          type: array
          description: The comments that open its variation, or that follow the last move's variations.
          items:
            type: string
        comments:
          type: array
          description: The comments after it.
          items:
            type: string
        nags:
          type: array
          description: Its numeric annotation glyphs. `!`, `?`, `!!`, `??`, `!?` and `?!` are 1 to 6.
          items:
            type: integer
            format: uint8
    MoveRequest:
      type: object
      title: MoveRequest
      description: A move to play.
      required:
      - move
      properties:
        move:
          type: string
          description: In SAN, UCI or long algebraic, as people type them.
        version:
          type: integer
          format: uint32
          description: The game's version as last seen. With it, the request can be repeated safely.
          nullable: true
      example:
        move: e4
    NearMiss:
      type: object
      title: NearMiss
      description: An earlier position with the same pieces on the same squares.
      required:
      - ply
      - differences
      - message
      properties:
        ply:
          type: integer
          format: uint64
          description: How many plies had been played.
        differences:
          type: array
          description: 'What differed: `turn`, `castling`, `en_passant`, or `variant_state`, such as the pockets.'
          items:
            type: string
        message:
          type: string
          description: The same in words.
    NewGame:
      type: object
      title: NewGame
      description: The game to create. Every field is optional.
      properties:
        variant:
          type: string
          description: |-
            `standard` (the default), `chess960`, `king_of_the_hill`, `antichess`, `atomic`, `crazyhouse`,
            `horde`, `racing_kings`, `three_check`, `giveaway`, `suicide`, or a shuffled one such as
            `atomic960`.
          nullable: true
        fen:
          type: string
          description: The position to start from.
          nullable: true
        chess960:
          type: integer
          format: uint32
          description: |-
            The number of a shuffled starting position, in Chess960 or a variant such as `atomic960`.
            Random when absent.
          nullable: true
          maximum: 959.0
        time_control:
          type: string
          description: |-
            `5m+2s` (increment), `5md5s` (delay), `5mb5s` (Bronstein) or `40/90m+30s:30m+30s` (periods).
            A bare number is seconds, but one that looks like minutes, as in `5+3`, is refused. Absent
            means no clock.
          nullable: true
        rules:
          type: string
          description: |-
            `fide` (the default), where threefold repetition and fifty moves are claimed, or `online`,
            where they end the game by themselves.
          nullable: true
        white:
          description: Who plays White.
          allOf:
          - $ref: '#/components/schemas/NewSeat'
        black:
          description: Who plays Black.
          allOf:
          - $ref: '#/components/schemas/NewSeat'
        listed:
          type: boolean
          description: Whether `GET /games` shows it. By default only those who know its id can find it.
          nullable: true
        tags:
          type: object
          description: Up to 32 PGN tags, such as `Event` and `Round`, each of up to 255 characters.
          additionalProperties:
            type: string
          nullable: true
      example:
        black:
          engine:
            level: 3
        time_control: 300+2
    NewSeat:
      type: object
      title: NewSeat
      description: 'Who takes a seat: a person, unless it has an `engine`.'
      properties:
        name:
          type: string
          description: The name to show.
          nullable: true
        engine:
          description: The engine that plays the seat.
          allOf:
          - $ref: '#/components/schemas/Engine'
    NewToken:
      type: object
      title: NewToken
      description: A seat's new token. It has no `Debug`, since it must reach no log.
      required:
      - token
      properties:
        token:
          type: string
          description: 'Keep it: it is given only once.'
      example:
        token: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    OfferKind:
      type: string
      description: What needs both players' consent.
      enum:
      - draw
      - undo
      - redo
    Offers:
      type: object
      title: Offers
      description: 'Who has made each offer that stands: `white`, `black` or null.'
      properties:
        draw:
          type: string
          description: To draw.
          nullable: true
        undo:
          type: string
          description: To take back the asker's last move, and any reply to it.
          nullable: true
        redo:
          type: string
          description: To reverse the last undo.
          nullable: true
    Opening:
      type: object
      title: Opening
      description: An opening, as Lichess names it.
      required:
      - eco
      - name
      properties:
        eco:
          type: string
          description: Its ECO code, such as `B90`.
        name:
          type: string
          description: 'Its English name, such as `Sicilian Defense: Najdorf Variation`.'
    Orientation:
      type: string
      description: The side whose first row is at the bottom of a picture.
      enum:
      - white
      - black
    Period:
      type: string
      description: What statistics can be divided by.
      enum:
      - day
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
        position:
          description: Where it stands.
          allOf:
          - $ref: '#/components/schemas/Square'
        color:
          description: Whose it is.
          allOf:
          - $ref: '#/components/schemas/Color'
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
    PlayedMove:
      type: object
      title: PlayedMove
      description: A move of a game.
      required:
      - uci
      - san
      - from
      - to
      - player
      - kind
      - played_at
      properties:
        uci:
          type: string
          description: In UCI, such as `e7e8q` or the drop `N@f3`. Chess960 castling is written as king takes rook.
        san:
          type: string
          description: In standard algebraic notation, such as `e8=Q+`.
        from:
          type: string
          description: The square that the piece leaves. In a drop it is the same as `to`.
        to:
          type: string
          description: The square that it goes to; the rook's in Chess960 castling.
        promotion:
          type: string
          description: 'What a pawn becomes: `queen`, `rook`, `bishop` or `knight`, or in Antichess `king`.'
          nullable: true
        drop:
          type: string
          description: The piece that comes from the pocket, such as `knight`. Present in a drop.
        player:
          type: string
          description: 'Who played it: `white` or `black`.'
        kind:
          type: string
          description: |-
            `quiet`, `capture`, `double_step`, `en_passant`, `promotion`, `castle_kingside`,
            `castle_queenside` or `drop`.
        played_at:
          type: string
          description: When it reached the server.
        clock_ms:
          type: integer
          format: int64
          description: Its player's time after it, in a timed game.
          nullable: true
    Pocket:
      type: object
      title: Pocket
      description: How many of each piece one side has in hand.
      required:
      - queen
      - rook
      - bishop
      - knight
      - pawn
      properties:
        queen:
          type: integer
          format: uint32
          description: Queens.
        rook:
          type: integer
          format: uint32
          description: Rooks.
        bishop:
          type: integer
          format: uint32
          description: Bishops.
        knight:
          type: integer
          format: uint32
          description: Knights.
        pawn:
          type: integer
          format: uint32
          description: Pawns.
    Pockets:
      type: object
      title: Pockets
      description: The pieces that each side may drop.
      required:
      - white
      - black
      properties:
        white:
          description: White's.
          allOf:
          - $ref: '#/components/schemas/Pocket'
        black:
          description: Black's.
          allOf:
          - $ref: '#/components/schemas/Pocket'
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
          description: |-
            `standard`, `chess960`, `king_of_the_hill`, `antichess`, `atomic`, `crazyhouse`,
            `horde`, `racing_kings`, `three_check`, `giveaway`, `suicide`, or a shuffled one such as
            `atomic960`.
        turn:
          description: The side to move.
          allOf:
          - $ref: '#/components/schemas/Color'
        status:
          description: |-
            `active`, `check`, `checkmate`, `stalemate`, `draw` or `variant_end`; in games also
            `resigned`, `timeout`, `engine_failed`, `illegal_move`, `aborted` or `adjudicated`.
          allOf:
          - $ref: '#/components/schemas/Status'
        winner:
          description: The side that has won, or null.
          anyOf:
          - $ref: '#/components/schemas/Color'
          - type: object
            enum:
            - null
            nullable: true
        over:
          type: boolean
          description: Whether play has ended.
        reason:
          type: string
          description: |-
            Why it is a `draw`: `insufficient_material`, `dead_position`, `fivefold_repetition`,
            `seventy_five_moves` or `variant_end`; in games also `agreement`, `threefold_repetition`,
            `fifty_moves`, `timeout_without_mating_chance`, `resignation_without_mating_chance`,
            `engine_failure_without_mating_chance` or `recorded`.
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
            $ref: '#/components/schemas/Warning'
        legal_moves:
          type: array
          description: Every legal move, ordered by `uci`.
          items:
            $ref: '#/components/schemas/Move'
        pockets:
          description: The pieces in hand. Present in Crazyhouse.
          allOf:
          - $ref: '#/components/schemas/Pockets'
        checks_left:
          description: Present in Three-check.
          allOf:
          - $ref: '#/components/schemas/ChecksLeft'
        moves:
          type: array
          description: The moves played.
          items:
            $ref: '#/components/schemas/Move'
        id:
          type: string
          description: The `id` that the question was given, if any.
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
      description: A position, and moves to play from it. It is read as a board is, but an unknown key is refused.
      properties:
        fen:
          type: string
          description: |-
            A FEN, X-FEN or Shredder-FEN. Trailing fields may be missing. By default, the starting
            position.
          nullable: true
        pieces:
          type: array
          description: The pieces, in place of `fen`.
          items:
            $ref: '#/components/schemas/Piece'
        turn:
          description: The side to move, if the FEN names none.
          allOf:
          - $ref: '#/components/schemas/Color'
        variant:
          type: string
          description: '`standard` (the default), or any other variant''s name, such as `chess960` or `atomic`.'
          nullable: true
        moves:
          type: array
          description: Moves in SAN, UCI or long algebraic, as people type them.
          items:
            type: string
          nullable: true
        id:
          type: string
          description: A name of your own, which the answer repeats.
      example:
        moves:
        - e4
        - f7f6
        - Qh5+
    PositionResult:
      type: object
      description: A position, which has `fen`, or a problem, which has `code`.
      anyOf:
      - $ref: '#/components/schemas/Position'
      - $ref: '#/components/schemas/Problem'
    PositionResults:
      type: object
      title: PositionResults
      description: The answers to a batch of positions.
      required:
      - results
      properties:
        results:
          type: array
          description: One for each position, in order.
          items:
            $ref: '#/components/schemas/PositionResult'
      example:
        results:
        - claimable: []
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
        - code: invalid_board
          detail: Black has no king.
          status: 422
          title: Invalid board
          type: /problems/invalid_board
    Problem:
      type: object
      title: Problem
      description: An error, as in RFC 9457. Act on `code`, and show `detail` to people.
      required:
      - type
      - status
      - code
      - title
      - detail
      properties:
        type:
          type: string
          description: 'A page about the kind of error, on the server that answered: `/problems/` and the `code`.'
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
        cause:
          type: string
          description: |-
            `detail` without its advice on flags, routes and fields, where it has any. A page with
            controls of its own shows this.
        errors:
          type: array
          description: Each fault, where there can be several.
          default: []
          items:
            $ref: '#/components/schemas/ProblemFault'
        reason:
          type: string
          description: A stable name for why a move is illegal, why a text cannot be read, or which limit was met.
        index:
          type: integer
          format: uint64
          description: Which item of a list is at fault, counted from 0.
        id:
          type: string
          description: The `id` that the board at fault was given, if any.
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
        fen:
          type: string
          description: |-
            The position at the fault of a PGN game, which may be in a variation. From
            `/positions/read`, the pieces of an invalid board that have a square.
        ply:
          type: integer
          format: uint64
          description: The place in its line of the move that was due there, counted from 1 and for each side.
        repairs:
          type: array
          description: The ways to mend that game, the likeliest first, if they were asked for.
          items:
            $ref: '#/components/schemas/Repair'
        retry_after:
          type: integer
          format: uint64
          description: How many seconds to wait, where that is known. The `Retry-After` header says the same.
      example:
        code: invalid_board
        detail: Black has no king.
        errors:
        - code: missing_king
          message: Black has no king.
          pointer: ''
        status: 422
        title: Invalid board
        type: /problems/invalid_board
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
        line:
          type: integer
          format: uint64
          description: The line that this part is on, counted from 1, if it cannot be read.
        squares:
          type: array
          description: The squares of a board that the fault is about, such as `e4`.
          default: []
          items:
            type: string
    Puzzle:
      type: object
      title: Puzzle
      description: A board, and how far to search it. It is read as tolerantly as the detector's.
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
        moves:
          type: array
          description: Moves to play first, in SAN, UCI or long algebraic.
          items:
            type: string
        variant:
          type: string
          description: '`standard` (the default) or `chess960`. Any other is refused.'
        id:
          type: string
          description: A name of your own, which the answer repeats.
        max_moves:
          type: integer
          format: uint32
          description: |-
            The longest mate to look for, in the attacker's moves. It may be
            left out if there is a `stipulation`.
          maximum: 100.0
          minimum: 1.0
        seconds:
          type: number
          format: double
          description: How long to search. Unless the server is set otherwise, 10 by default and at most 60.
          minimum: 0.0
          exclusiveMinimum: true
        stipulation:
          type: string
          description: |-
            `#3`, a direct mate; `#-3`, the side to move is mated; `h#2` or `h#2.5`, a helpmate; or
            `s#2`, a selfmate. With `=` for `#` the aim is stalemate. With one, a board that has no field for castling rights may castle.
        any:
          type: boolean
          description: Prove one solution and stop, whether or not it is the shortest.
        tree:
          type: boolean
          description: Give the whole solution, or with `any` the proof.
        solutions:
          type: integer
          format: uint32
          description: How many solutions the problem is meant to have.
          minimum: 1.0
        twins:
          type: object
          description: 'The changes that make each twin, by its label, as in `{"b": "move a1 a2"}`. They share the time.'
          additionalProperties:
            type: string
        knight:
          type: string
          description: '`S` writes the knight as composers do. The default is `N`.'
      example:
        fen: kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1
        max_moves: 2
    Question:
      type: object
      title: Question
      description: All that a text says about one position.
      required:
      - line
      - variant
      - fen
      - moves
      - final_fen
      - warnings
      properties:
        line:
          type: integer
          format: uint64
          description: The line that it starts on, counted from 1.
        id:
          type: string
          description: Its id, or null.
          nullable: true
        tags:
          type: object
          description: Its tags, if it comes from a game.
          additionalProperties:
            type: string
        variant:
          type: string
          description: The variant's name.
        fen:
          type: string
          description: Where play starts. It has only the fields of a FEN that were given.
        moves:
          type: array
          description: The moves that are played from there, in UCI.
          items:
            type: string
        final_fen:
          type: string
          description: The position after them, with any turn and rights that were assumed.
        stipulation:
          type: string
          description: Its stipulation, such as `h#2`, or null.
          nullable: true
        max_moves:
          type: integer
          format: uint32
          description: How far it asks the solver to search, or null.
          nullable: true
        solutions:
          type: integer
          format: uint64
          description: How many solutions it is meant to have, if it says.
        twin:
          type: string
          description: Its label, if it is a twin. Each twin is a question of its own.
        warnings:
          type: array
          description: What was assumed, or is odd.
          items:
            $ref: '#/components/schemas/Warning'
      example:
        fen: kbK5/pp6/1P6/8/8/8/8/R7
        final_fen: kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1
        id: Morphy
        line: 2
        max_moves: null
        moves: []
        stipulation: '#2'
        variant: standard
        warnings: []
    Reachability:
      type: object
      title: Reachability
      description: Whether a game of standard chess could reach a position, with the proof.
      required:
      - result
      - fen
      - warnings
      properties:
        result:
          description: The answer.
          allOf:
          - $ref: '#/components/schemas/ReachabilityResult'
        line:
          type: array
          description: 'If it is reachable: the moves of a game from the usual start. They need not be the fewest.'
          items:
            $ref: '#/components/schemas/Move'
        pgn:
          type: string
          description: The same game as PGN.
        reason:
          description: 'If it is unreachable: why.'
          allOf:
          - $ref: '#/components/schemas/UnreachableReason'
        fen:
          type: string
          description: The position, with those fields of a FEN that were given and that count. A `?` stands for one that was not.
        warnings:
          type: array
          description: What was odd about the question.
          items:
            $ref: '#/components/schemas/Warning'
        id:
          type: string
          description: The `id` that the question was given, if any.
      example:
        fen: 4k3/8/3N1N2/8/8/8/8/4K3 b
        reason:
          code: impossible_check
          message: No move can have given check by the white knight on d6 and the white knight on f6.
          squares:
          - d6
          - f6
          - e8
        result: unreachable
        warnings: []
    ReachabilityRequest:
      type: object
      title: ReachabilityRequest
      description: A board of standard chess. A turn or a right that it does not give may be anything.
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
        moves:
          type: array
          description: Moves to play first, in SAN, UCI or long algebraic.
          items:
            type: string
        variant:
          type: string
          description: '`standard` (the default) or `chess960`. Any other is refused.'
        id:
          type: string
          description: A name of your own, which the answer repeats.
        seconds:
          type: number
          format: double
          description: How long to search. Unless the server is set otherwise, 10 by default and at most 60.
          minimum: 0.0
          exclusiveMinimum: true
      example:
        fen: 4k3/8/3N1N2/8/8/8/8/4K3 b
    ReachabilityResult:
      type: string
      description: '`reachable` and `unreachable` are proven. `undecided` means that time ran out first.'
      enum:
      - reachable
      - unreachable
      - undecided
    ReadResult:
      type: object
      description: A question, which has `fen`, or a problem, which has `code`.
      anyOf:
      - $ref: '#/components/schemas/Question'
      - $ref: '#/components/schemas/Problem'
    Repair:
      type: object
      title: Repair
      description: One way to make a whole game legal.
      required:
      - edits
      - message
      - fen
      - clear
      properties:
        edits:
          type: array
          description: What it changes, in the order of the game.
          items:
            $ref: '#/components/schemas/RepairEdit'
        message:
          type: string
          description: The same in words.
        fen:
          type: string
          description: The position in which the repaired game ends.
        clear:
          type: boolean
          description: Whether it stands so far above the others that it has been made. Only the first can.
        pgn:
          type: string
          description: |-
            The whole repaired game, with comments that give what was written. The command line leaves
            it out.
        unmended_pgn:
          type: string
          description: 'Beside the `pgn` of a clear repair: the game as it is kept if the repair is refused.'
    RepairEdit:
      type: object
      title: RepairEdit
      description: A move that is not as it was written.
      required:
      - ply
      - slip
      properties:
        ply:
          type: integer
          format: uint64
          description: |-
            Its place in the repaired game, counted from 1 and for each side. For a word that is taken
            out, it is that of the move that follows.
        written:
          type: string
          description: What stood there; null for a move that was left out.
          nullable: true
        meant:
          type: string
          description: The move in SAN; null for a word that is taken out.
          nullable: true
        slip:
          type: string
          description: A stable name for the kind of slip, such as `wrong_square`. New ones may appear.
    Seat:
      type: object
      title: Seat
      description: One side's player.
      properties:
        name:
          type: string
          description: The name to show. It is a user's text.
          nullable: true
        engine:
          description: The engine that has the seat, or null for a person.
          anyOf:
          - $ref: '#/components/schemas/Engine'
          - type: object
            enum:
            - null
            nullable: true
    SeatName:
      type: string
      description: One side of the board.
      enum:
      - white
      - black
    Selection:
      type: object
      title: Selection
      description: How a filter chose among a file's games.
      required:
      - games
      - chosen
      - not_replayed
      - players
      - duplicates
      properties:
        games:
          type: integer
          format: uint64
          description: How many games the file has, good or bad.
        chosen:
          type: integer
          format: uint64
          description: How many were chosen.
        not_replayed:
          type: integer
          format: uint64
          description: How many were ruled out by their tags or first moves, so that their moves were not checked.
        players:
          type: array
          description: The players whose names matched, the commonest first, and at most 1,000.
          items:
            $ref: '#/components/schemas/MatchedPlayer'
        duplicates:
          type: array
          description: The games that `unique` dropped.
          items:
            $ref: '#/components/schemas/Duplicate'
    Solution:
      type: object
      title: Solution
      description: What the solver proved about a position.
      required:
      - result
      - keys
      - keys_complete
      - line
      - no_mate_within
      - max_moves
      - fen
      - warnings
      properties:
        result:
          description: Whether the side to move can force mate.
          allOf:
          - $ref: '#/components/schemas/SolutionResult'
        mate_in:
          type: integer
          format: uint32
          description: The length of the shortest forced mate, or with `any` of the proof; null if none was found.
          nullable: true
        keys:
          type: array
          description: Every first move that forces mate within `max_moves`, shortest first.
          items:
            $ref: '#/components/schemas/Key'
        keys_complete:
          type: boolean
          description: False if time ran out before every first move was tried.
        line:
          type: array
          description: |-
            A shortest mate against the longest defence. It begins with the first key, and has only that if
            time ran out before the rest could be written.
          items:
            $ref: '#/components/schemas/Move'
        no_mate_within:
          type: integer
          format: uint32
          description: It is proven that there is no forced mate in this many moves or fewer.
        max_moves:
          type: integer
          format: uint32
          description: The longest mate that was looked for.
        fen:
          type: string
          description: The position that was solved.
        warnings:
          type: array
          description: What is odd about the board.
          items:
            $ref: '#/components/schemas/Warning'
        stipulation:
          type: string
          description: What was solved, such as `h#2`, unless it is a direct mate.
        shortest:
          type: boolean
          description: 'With `any`: whether it is proven that there is no solution shorter than `mate_in`.'
        mate_within:
          type: integer
          format: uint32
          description: 'If it is `undecided`: the length of a mate that is proven, but not to be the shortest.'
        solutions:
          type: array
          description: A helpmate's solutions, shortest first, and at most 2,500.
          items:
            type: array
            items:
              $ref: '#/components/schemas/Move'
        tree:
          type: array
          description: 'With `tree`: each key with all the play after it, or with `any` the proof.'
          items:
            $ref: '#/components/schemas/Branch'
        tries:
          type: array
          description: 'With `tree`: the first moves that just one defence refutes.'
          items:
            $ref: '#/components/schemas/Branch'
        set_play:
          type: array
          description: 'With `tree`: the moves that would lose if the other side had to begin.'
          items:
            $ref: '#/components/schemas/Branch'
        tree_complete:
          type: boolean
          description: 'With `tree`: false if it was cut short, at 100,000 moves or when time ran out.'
        stated_mate_in:
          type: integer
          format: uint32
          description: The length that the `stipulation` states.
        flaws:
          type: array
          description: 'With a `stipulation`: how the problem falls short of it. A sound problem has none.'
          items:
            $ref: '#/components/schemas/Flaw'
        id:
          type: string
          description: The `id` that the question was given, if any.
        twin:
          type: string
          description: 'Of a problem with twins: which one this is, as `a` or `b`.'
        twins:
          type: array
          description: 'In the answer to a request with twins, which is that of the first: those of the others.'
          items:
            $ref: '#/components/schemas/Solution'
      example:
        fen: kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1
        keys:
        - from: a1
          mate_in: 2
          promotion: null
          san: Ra6
          to: a6
          uci: a1a6
        keys_complete: true
        line:
        - from: a1
          promotion: null
          san: Ra6
          to: a6
          uci: a1a6
        - from: b7
          promotion: null
          san: bxa6
          to: a6
          uci: b7a6
        - from: b6
          promotion: null
          san: b7#
          to: b7
          uci: b6b7
        mate_in: 2
        max_moves: 2
        no_mate_within: 1
        result: mate
        warnings: []
    SolutionResult:
      type: string
      description: '`mate` and `no_mate` are proven. `undecided` means that time ran out first.'
      enum:
      - mate
      - no_mate
      - undecided
      - mated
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
    StateMessage:
      type: object
      title: StateMessage
      description: 'The whole game: the first message of a stream, and again if the store has gone back.'
      required:
      - type
      - version
      - game
      properties:
        type:
          type: string
          description: '`state`.'
        version:
          type: integer
          format: uint32
          description: The game's version.
        game:
          description: The game.
          allOf:
          - $ref: '#/components/schemas/Game'
      example:
        game:
          aborts_at: 2026-09-21T14:23:20.000Z
          black:
            engine:
              level: 3
            name: null
          can_redo: false
          captured:
            black: []
            white: []
          claimable: []
          clock:
            as_of: 2026-09-21T14:13:20.000Z
            black_ms: 300000
            delay_ms: 0
            running: null
            white_ms: 300000
          created_at: 2026-09-21T14:13:20.000Z
          ended_by_arbiter: false
          fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
          id: k7m2xq9fw4hdz3rb
          legal_moves:
          - from: a2
            promotion: null
            san: a3
            to: a3
            uci: a2a3
          - from: a2
            promotion: null
            san: a4
            to: a4
            uci: a2a4
          - from: b1
            promotion: null
            san: Na3
            to: a3
            uci: b1a3
          - from: b1
            promotion: null
            san: Nc3
            to: c3
            uci: b1c3
          - from: b2
            promotion: null
            san: b3
            to: b3
            uci: b2b3
          - from: b2
            promotion: null
            san: b4
            to: b4
            uci: b2b4
          - from: c2
            promotion: null
            san: c3
            to: c3
            uci: c2c3
          - from: c2
            promotion: null
            san: c4
            to: c4
            uci: c2c4
          - from: d2
            promotion: null
            san: d3
            to: d3
            uci: d2d3
          - from: d2
            promotion: null
            san: d4
            to: d4
            uci: d2d4
          - from: e2
            promotion: null
            san: e3
            to: e3
            uci: e2e3
          - from: e2
            promotion: null
            san: e4
            to: e4
            uci: e2e4
          - from: f2
            promotion: null
            san: f3
            to: f3
            uci: f2f3
          - from: f2
            promotion: null
            san: f4
            to: f4
            uci: f2f4
          - from: g1
            promotion: null
            san: Nf3
            to: f3
            uci: g1f3
          - from: g1
            promotion: null
            san: Nh3
            to: h3
            uci: g1h3
          - from: g2
            promotion: null
            san: g3
            to: g3
            uci: g2g3
          - from: g2
            promotion: null
            san: g4
            to: g4
            uci: g2g4
          - from: h2
            promotion: null
            san: h3
            to: h3
            uci: h2h3
          - from: h2
            promotion: null
            san: h4
            to: h4
            uci: h2h4
          listed: true
          moves: []
          note: null
          offers:
            draw: null
            redo: null
            undo: null
          opening: null
          over: false
          ply: 0
          reason: null
          result: '*'
          rules: fide
          start_fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
          status: active
          tags:
            Event: Club night
          time_control: 300+2
          turn: white
          variant: standard
          version: 1
          warnings: []
          white:
            engine: null
            name: null
          winner: null
        type: state
        version: 1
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
        conquering_pieces:
          description: Each mate adds one for each piece that attacks the mated king.
          allOf:
          - $ref: '#/components/schemas/ConqueringPieces'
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
        days:
          type: array
          description: 'With `by=day`: each day on which a board was judged, oldest first.'
          items:
            $ref: '#/components/schemas/DayStatistics'
        store:
          type: string
          description: The kind of store, such as `memory` or `redis`.
        warnings:
          type: array
          description: What the request asked for in vain, such as an unknown parameter. Left out if empty.
          default: []
          items:
            $ref: '#/components/schemas/Warning'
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
    Status:
      type: string
      description: How a position or a game stands.
      enum:
      - active
      - check
      - checkmate
      - stalemate
      - draw
      - variant_end
      - resigned
      - timeout
      - aborted
      - adjudicated
      - engine_failed
      - illegal_move
    StuckPiece:
      type: object
      title: StuckPiece
      description: A piece of a stalemated side.
      required:
      - piece
      - reason
      - by
      - message
      properties:
        piece:
          description: The piece.
          allOf:
          - $ref: '#/components/schemas/Piece'
        reason:
          type: string
          description: '`blocked`, `pinned`, or for en passant `uncovers_check`.'
        by:
          type: array
          description: The pieces that would attack the king if it moved.
          items:
            $ref: '#/components/schemas/Piece'
        message:
          type: string
          description: The same, in words.
    Tokens:
      type: object
      title: Tokens
      description: 'What each sends as `Authorization: Bearer TOKEN`. An engine''s seat has none.'
      properties:
        white:
          type: string
          description: White's token.
          nullable: true
        black:
          type: string
          description: Black's token.
          nullable: true
        arbiter:
          type: string
          description: The arbiter's token, which can adjudicate, abort, reissue a seat's token and delete.
          nullable: true
    UnreachableReason:
      type: object
      title: UnreachableReason
      description: Why no game reaches a position.
      required:
      - code
      - message
      - squares
      properties:
        code:
          type: string
          description: A stable name, such as `impossible_check`. New ones may appear.
        message:
          type: string
          description: The proof, in words.
        squares:
          type: array
          description: The squares that it is about, such as `e4`.
          items:
            type: string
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
          anyOf:
          - $ref: '#/components/schemas/Color'
          - type: object
            enum:
            - null
            nullable: true
        status:
          description: How the board stands.
          allOf:
          - $ref: '#/components/schemas/VerdictStatus'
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
        id:
          type: string
          description: The `id` that the question was given, if any.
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
    Winnability:
      type: object
      title: Winnability
      description: Whether each side can mate by any series of legal moves, with the opponent's help.
      required:
      - white
      - black
      - fen
      - warnings
      properties:
        white:
          description: White's chance.
          allOf:
          - $ref: '#/components/schemas/MatingChance'
        black:
          description: Black's chance.
          allOf:
          - $ref: '#/components/schemas/MatingChance'
        fen:
          type: string
          description: The position that was searched.
        warnings:
          type: array
          description: What was assumed or dropped.
          items:
            $ref: '#/components/schemas/Warning'
        id:
          type: string
          description: The `id` that the question was given, if any.
      example:
        black:
          can_mate: false
          line: []
        fen: 6k1/8/6K1/8/8/8/8/R7 w - - 0 1
        warnings: []
        white:
          can_mate: true
          line:
          - from: a1
            promotion: null
            san: Ra8#
            to: a8
            uci: a1a8
    WinnabilityRequest:
      type: object
      title: WinnabilityRequest
      description: A position to look for helpmates in. It is read as a board is, but an unknown key is refused.
      properties:
        fen:
          type: string
          description: A FEN. Trailing fields may be missing.
        pieces:
          type: array
          description: The pieces, in place of `fen`.
          items:
            $ref: '#/components/schemas/Piece'
        turn:
          description: The side to move, if the FEN names none.
          allOf:
          - $ref: '#/components/schemas/Color'
        variant:
          type: string
          description: |-
            `standard` (the default), or any other variant's name. Where the rest of the game would
            not follow the standard rules, only material can decide.
          nullable: true
        moves:
          type: array
          description: Moves to play first.
          items:
            type: string
        id:
          type: string
          description: A name of your own, which the answer repeats.
      example:
        fen: 6k1/8/6K1/8/8/8/8/R7 w - - 0 1
  securitySchemes:
    ApiKey:
      type: apiKey
      description: A key from the server's operator, if the server requires one.
      name: X-API-Key
      in: header
    ArbiterToken:
      type: http
      description: The arbiter's token, from the answer that created the game.
      scheme: bearer
    BearerKey:
      type: http
      description: The same key as a bearer token, which is how Prometheus sends it.
      scheme: bearer
    SeatToken:
      type: http
      description: A seat's token, from the answer that created the game.
      scheme: bearer
