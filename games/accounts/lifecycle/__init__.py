"""What happens to all that a player owns: at a sign-in, a download and a deletion."""
