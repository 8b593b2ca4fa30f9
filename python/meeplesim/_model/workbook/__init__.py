"""Packs as workbooks, with a sheet for each kind of component and one for all other values.

A spreadsheet cannot show in what order a pack lists its keys, and its rows get sorted. Yet deals
and action ids follow those orders. So a hidden sheet keeps the pack as it was exported, and the
visible sheets are read as changes to that *original*.
"""
