"""The page: its markup, its Bokeh figure, and the server's half of its conversation with the browser."""
