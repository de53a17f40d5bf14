"""Words for the rules that several genres share, where the default would teach less."""
