"""The Streamlit page. Streamlit puts this folder on the import path, so mind what modules here are called."""
