"""What any game stands on: the record, the fold from its moves to the table, and the match in progress."""
