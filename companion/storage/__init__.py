"""Files: the state folder, game records, the vault of roles, and the settings."""
