"""Campaigns: missions in steps, joined by flags, as `campaign.toml` describes them."""
