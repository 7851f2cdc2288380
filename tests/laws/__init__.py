"""Properties that hold for both games under any mix of options."""
