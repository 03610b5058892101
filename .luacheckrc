std = "min"
max_line_length = 100
