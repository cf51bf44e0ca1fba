"""An experiment in words: names, notations, endings and the table of visits."""
