-- Posts scholar's mate to the detector, or reads any other path, and prints one line of figures.
if wrk.path == "/checkmate/detector" then
  wrk.method = "POST"
  wrk.body = '{"fen": "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR"}'
end

-- Given a prefix, each request has an Idempotency-Key of its own.
local prefix, plain
local number = 0

function init(args)
  prefix, plain = args[1] or "", wrk.format()
end

function request()
  if prefix == "" then return plain end
  number = number + 1
  return wrk.format(nil, nil, { ["Idempotency-Key"] = prefix .. "-" .. number })
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format("%d %d %.0f %.2f %.2f",
    summary.requests,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout,
    summary.requests / summary.duration * 1e6,
    latency:percentile(50) / 1000,
    latency:percentile(99) / 1000))
end
