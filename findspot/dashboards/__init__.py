"""The Streamlit dashboard. Each page calls workflows and shows what they return."""
