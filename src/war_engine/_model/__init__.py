"""What a game is: cards, rules, states, events and views. Nothing here moves a card."""
