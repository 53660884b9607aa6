"""Clone me: a person's twin, clone and champion."""
