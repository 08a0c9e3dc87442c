"""Trees and figures as text, tables and pictures. A view computes no statistic."""
