"""From any estimator to an answer that can be used: explained, and with its uncertainty."""
