use adoube_online::room::Link;

#[test]
fn a_link_is_read_however_it_was_pasted() {
    let clean = "https://example.net/chess/room/abc#def";
    for pasted in [
        clean,
        " <https://example.net/chess/room/abc#def>.\r\n",
        "\"HTTPS://example.net/chess/room/abc/?from=mail#def\"",
    ] {
        assert_eq!(Link::parse(pasted).unwrap().to_string(), clean, "{pasted}");
    }
    let link = Link::parse(clean).unwrap();
    assert_eq!(Link::parse(&link.site_of(2)).unwrap().seat, None);
    assert!(!link.site_of(2).contains("def"));
}

#[test]
fn nothing_that_could_bend_a_path_or_a_header_is_a_link() {
    for odd in [
        "",
        "example.net/room/abc#def",
        "ftp://example.net/room/abc#def",
        "https://example.net/room/../api#def",
        "https://example.net/room/abc#def,seat.x",
        "https://example.net\r\nx: y/room/abc#def",
        "https://example.net/room/#def",
    ] {
        assert_eq!(Link::parse(odd), None, "{odd}");
    }
}
