//! From the linker's ELF file to the formats that boot loaders take.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use elf::ElfBytes;
use elf::abi::{PT_LOAD, SHF_ALLOC, SHF_WRITE};
use elf::endian::LittleEndian;
use ihex::Record;

/// What erased flash holds.
const ERASED: u8 = 0xff;

/// A linked program.
pub struct Image {
    /// Where [`flash`](Self::flash) begins.
    pub address: u32,
    /// Its code and constants, and the first values of its variables.
    pub flash: Vec<u8>,
    /// The RAM that it takes besides its stack.
    pub ram_bytes: u64,
}

impl Image {
    /// Reads an ELF file.
    pub fn read(path: &Path) -> Result<Self> {
        let image = fs::read(path).map_err(Into::into);
        image
            .and_then(|bytes| Self::parse(&bytes))
            .with_context(|| format!("{} cannot be read", path.display()))
    }

    /// As the RP2040's boot loader wants it: one page of flash in each block.
    pub fn to_uf2(&self) -> Vec<u8> {
        const BLOCK_BYTES: usize = 512;
        const PAGE_BYTES: usize = 256;
        const MAGIC: [u32; 3] = [0x0a32_4655, 0x9e5d_5157, 0x0ab1_6f30];
        const NAMES_A_FAMILY: u32 = 0x2000;
        const RP2040_FAMILY: u32 = 0xe48b_ff56;

        let pages = self.flash.chunks(PAGE_BYTES);
        let page_count = pages.len() as u32;
        let blocks = (0..).zip(pages).map(|(number, page)| {
            let header = [
                MAGIC[0],
                MAGIC[1],
                NAMES_A_FAMILY,
                self.address + number * PAGE_BYTES as u32,
                PAGE_BYTES as u32,
                number,
                page_count,
                RP2040_FAMILY,
            ];
            let mut block = header.map(u32::to_le_bytes).concat();
            block.extend(page);
            block.resize(BLOCK_BYTES - size_of::<u32>(), 0);
            block.extend(MAGIC[2].to_le_bytes());
            block
        });
        blocks.flatten().collect()
    }

    /// As Intel HEX, for `avrdude`.
    pub fn to_hex(&self) -> Result<String> {
        const LINE_BYTES: usize = 16;

        let mut records = Vec::new();
        let addresses = (self.address..).step_by(LINE_BYTES);
        for (address, line) in addresses.zip(self.flash.chunks(LINE_BYTES)) {
            let (bank, offset) = ((address >> 16) as u16, address as u16);
            if bank > 0 && offset == 0 {
                records.push(Record::ExtendedLinearAddress(bank));
            }
            let value = line.to_vec();
            records.push(Record::Data { offset, value });
        }
        records.push(Record::EndOfFile);
        Ok(ihex::create_object_file_representation(&records)?)
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let file = ElfBytes::<LittleEndian>::minimal_parse(bytes)?;
        let segments = file.segments().into_iter().flatten();
        let stored: Vec<_> = segments
            .filter(|segment| segment.p_type == PT_LOAD && segment.p_filesz > 0)
            .collect();
        let address = stored.iter().map(|segment| segment.p_paddr).min();
        let address = address.context("it holds no program")?;

        let mut flash = Vec::new();
        for segment in &stored {
            let data = file.segment_data(segment)?;
            let start = usize::try_from(segment.p_paddr - address)?;
            flash.resize(flash.len().max(start + data.len()), ERASED);
            flash[start..][..data.len()].copy_from_slice(data);
        }

        let variable = u64::from(SHF_ALLOC | SHF_WRITE);
        let sections = file.section_headers().into_iter().flatten();
        let variables = sections.filter(|section| section.sh_flags & variable == variable);
        Ok(Self {
            address: address.try_into()?,
            flash,
            ram_bytes: variables.map(|section| section.sh_size).sum(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_goes_on_past_the_first_64_kibibytes() {
        let mut flash = vec![0; 0x1_0000];
        flash.extend([1, 2, 3, 4]);
        let image = Image {
            address: 0,
            flash,
            ram_bytes: 0,
        };
        let hex = image.to_hex().unwrap();
        let ending: Vec<_> = hex.lines().skip(0x1000).collect();
        assert_eq!(
            ending,
            [":020000040001F9", ":0400000001020304F2", ":00000001FF"]
        );
    }
}
