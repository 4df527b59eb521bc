"""Usage: paths.py PROGRAM

Fails if the linked program still has its panic handler, and says which source lines lead there.
"""

import re
import subprocess
import sys

HANDLER = "a_panic_path_remains"
PANICKING = re.compile(r"(?<!no_)panic|_fail|rust_begin_unwind|slice_error|len_mismatch")


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def branches(program):
    """Each call from one function to another: (caller, callee, address)."""
    caller = None
    for line in output("llvm-objdump", "--disassemble", "--demangle", "--no-show-raw-insn", program).splitlines():
        if heading := re.fullmatch(r"[0-9a-f]+ <([^$].*)>:", line):
            caller = heading[1]
        elif branch := re.match(r"\s*([0-9a-f]+):\s+bl?\s+0x[0-9a-f]+ <(.*?)>\s*(@.*)?$", line):
            if "+0x" not in branch[2]:
                yield caller, branch[2], branch[1]


def place(program, address):
    """The source lines at `address`, innermost first, without the standard library's."""
    lines = output("llvm-addr2line", "--inlines", "--exe", program, address).split()
    return " <- ".join(line[line.rfind("src/") :] for line in lines if "/library/" not in line and "src/" in line)


def short(symbol):
    return re.sub(r"::h[0-9a-f]{16}.*", "", symbol).replace("$LT$", "<").replace("$GT$", ">").replace("$u20$", " ")


def main(program):
    symbols = output("llvm-nm", program)
    if "seedroll" not in symbols and "no_panic" not in symbols:
        sys.exit("the program calls nothing")
    if HANDLER not in symbols:
        print("no panic path is left")
        return
    calls = list(branches(program))
    pending = [call for call in calls if PANICKING.search(call[1]) and not PANICKING.search(call[0])]
    seen, reports = set(), set()
    while pending:
        caller, callee, address = pending.pop()
        if where := place(program, address):
            reports.add(f"{where}\n    in {short(caller)}, calls {short(callee)}")
        elif caller not in seen:
            seen.add(caller)
            outer = [call for call in calls if call[1] == caller]
            pending += outer
            if not outer:
                reports.add(f"{short(caller)}, called through a pointer\n    calls {short(callee)}")
    sys.exit("\n".join(["a panic path remains:", *sorted(reports)]))


if __name__ == "__main__":
    main(sys.argv[1])
