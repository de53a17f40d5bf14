"""What `puzzlelens app` has Streamlit run."""

from puzzlelens.page.main import main

main()
