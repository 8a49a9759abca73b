gridalg_add_parts()
