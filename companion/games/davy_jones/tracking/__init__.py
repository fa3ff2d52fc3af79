"""From pictures to explanations. Nothing here asks or decides.

A scene is sorted into places (`glimpse`), what changes at each place is kept (`noting`, `trail`), and the moves that
would account for those changes are priced (`explain`) from one table (`costs`). A new slip is a new line in that table,
and the explanation that uses it.
"""
