cimport libglowgrid as c


cdef c.gg_bot_options bot_options(tuple recipe) except *
