"""PostgreSQL, alone, replicated or behind a pooler."""
