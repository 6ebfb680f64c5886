"""Do the model's assumptions hold, and can its posteriors be trusted? Lessons 07 and 08."""
