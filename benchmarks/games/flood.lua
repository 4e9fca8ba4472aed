-- Sends one request over and over. After wrk's `--` come its method and the file of its body.

function init(args)
  wrk.method = args[1]
  local file = assert(io.open(args[2], "rb"))
  wrk.body = file:read("*a")
  file:close()
end

function done(summary)
  print(string.format("answered %d refused %d.", summary.requests, summary.errors.status))
end
