backups = true
