"""The connection to a server: pairing replies with requests, trying again, signing in again and resuming."""
