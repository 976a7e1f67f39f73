"""The crash campaign. `bin/campaign` runs a long one, and `test_campaign.py` a short one."""
