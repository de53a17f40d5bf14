"""What `puzzlelens app` has Streamlit run."""

import streamlit as st

from puzzlelens.page.main import main
from puzzlelens.page.server import MIDDLEWARE, ROUTES

app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE)
