-- Posts the file named after wrk's `--`, and ends with: requests, seconds, failures, median and
-- 99th percentile in microseconds.

function init(args)
  local file = assert(io.open(args[1], "rb"))
  wrk.method = "POST"
  wrk.body = file:read("*a")
  file:close()
end

function done(summary, latency)
  local errors = summary.errors
  local failures = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(string.format("%d %f %d %d %d", summary.requests, summary.duration / 1e6, failures,
    latency:percentile(50), latency:percentile(99)))
end
