"""Someone to race: the queues, bots and recordings."""
