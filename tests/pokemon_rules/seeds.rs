use seedroll::pokemon::{gen3, gen4};

#[test]
fn seeds_print_in_hexadecimal() {
    let seed = gen3::Seed::from_timer(0x05A0);
    assert_eq!(
        format!("{seed} {seed:?} {seed:x} {seed:04X}"),
        "0x05A0 Seed(0x05A0) 5a0 05A0"
    );
    let seed = gen4::Seed::new(0x0A0D_026F);
    assert_eq!(
        format!("{seed} {seed:?} {seed:x} {seed:08X}"),
        "0x0A0D026F Seed(0x0A0D026F) a0d026f 0A0D026F"
    );
    assert_eq!(seed.low_half(), 0x026F);
    assert_eq!(format!("{:>4}", gen4::Delay::new(600)), " 600");
    assert_eq!(
        format!("{:?}", gen4::DailyWord::new(0xABC)),
        "DailyWord(0x00000ABC)"
    );
}
