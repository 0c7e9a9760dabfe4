from interface import LISTINGS, stored, stored_file

for name, facts in LISTINGS.items():
    lines = sorted(stored(name) | set(facts()))
    stored_file(name).write_text("".join(f"{line}\n" for line in lines))
