"""`streamlit run app.py`"""

from puzzlelens.page.main import main

main()
