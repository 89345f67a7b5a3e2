"""Ways to break a link, a clock, a client or a process."""
