"""One module for each feature. All are loaded; one may define `lifespan(app)` to start and stop its services."""
