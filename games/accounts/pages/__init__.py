"""The pages for signing up and in, and the account page."""
