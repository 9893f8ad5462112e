"""Mail, in folders, archives, mbox files, single messages and tables."""
