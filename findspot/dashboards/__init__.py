"""The Streamlit dashboard. Each page makes public calls and shows what they return."""
