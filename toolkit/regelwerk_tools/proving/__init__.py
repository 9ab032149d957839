"""What stands behind `regelwerk prove`: understanding the request, and telling the results."""
