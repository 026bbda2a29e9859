"""One reader for each kind of file. Each gives a grid of cells, or a table if the format says where it is."""
