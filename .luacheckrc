std = "min"
max_line_length = 100
files["examples/love"] = { std = "luajit", globals = { "love" } }
