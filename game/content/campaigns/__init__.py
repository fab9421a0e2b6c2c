"""A campaign is missions in steps, joined by flags, as its `campaign.toml` describes them."""
