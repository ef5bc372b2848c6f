"""Games as text and as JSON: records, stored shapes and exports."""
