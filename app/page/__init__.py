"""The page: its HTML, its Bokeh figure and the session that answers the browser."""
