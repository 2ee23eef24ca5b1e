"""Drawing figures in the house style, and turning them into markup."""
