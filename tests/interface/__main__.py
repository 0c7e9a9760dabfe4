from interface import LISTINGS, stored_file

for name, facts in LISTINGS.items():
    stored_file(name).write_text("".join(f"{line}\n" for line in sorted(set(facts()))))
