"""Those who use a server from outside: a site, a terminal, a tournament's entrants."""
